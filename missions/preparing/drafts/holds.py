"""The facts that rerolls keep without a lock, because something of the GM's rests on them."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from missions.preparing.briefings.stored import MISSION, Stored, fact_about
from missions.preparing.drafts.claims import Claims, in_play, removed, sort_of
from missions.writer.places import mentions

TYPED, FILED, NAMED, WORKED_ON = (
    "you set it",
    "on file",
    "named in words that stay",
    "changed by you, or in play",
)
OBEYED = ("deadline", "risk", "terrain")  # each is both a mission's field and a fact
ALIKE = 0.6  # the share of its words that a text has in common with the one that it was edited from

# By a part's name, or the first words of it. A part means nothing without the first of its facts.
_RESTS_ON = {
    "scene/site": ("site", "mission_type"),
    "conclusion": ("truth",),
    "clock": ("mission_type",),
    "obstacle/site": ("obstacles",),
    "clue": ("stages",),
    "plan": ("plan", "truth"),
    "handout": ("handout",),
}


def facts_of(part: str) -> tuple[str, ...]:
    sort, _, rest = part.partition("/")
    for name in (part, part.rpartition("/")[0], sort):
        if name in _RESTS_ON:
            return _RESTS_ON[name]
    return (rest,) if sort == "scene" else ()


def holds_of(claims: Claims) -> dict[str, str]:
    """Why each is held, by its name."""
    stored, edited = claims.stored, claims.edited(MISSION)
    holds = dict.fromkeys(_named_in("\n".join(claims.words()), stored), NAMED)
    for part, record in claims.records.items():
        if sort_of(part) == "dossier":
            holds[fact_about(part.partition("/")[2])] = FILED
        elif part in claims.claimed and not (removed(record) and sort_of(part) != "obstacle"):
            given = ("clues", "truth") if sort_of(part) == "clue" and in_play(record) else ()
            holds |= dict.fromkeys((*facts_of(part), *given), WORKED_ON)
    if "objective" in edited and touched_up(claims.mission.objective, stored.text_of("objective")):
        holds |= dict.fromkeys(("objective", "matter"), WORKED_ON)
    holds |= {name: TYPED for name in OBEYED if name in edited and getattr(claims.mission, name)}
    return {name: why for name, why in holds.items() if name in stored.values}


def touched_up(text: str, original: str) -> bool:
    """Whether it is mostly the writer's words still."""
    matcher = SequenceMatcher(None, text[: 3 * len(original)].split(), original.split())
    return bool(original) and matcher.ratio() >= ALIKE


def _named_in(words: str, stored: Stored) -> Iterator[str]:
    if not words.strip():
        return
    for role, person in stored.people.items():
        names = "|".join(map(re.escape, filter(None, (person.surname, person.given_name))))
        # “Cook” is a name, but “cook” is not.
        if re.search(rf"\b(?:{names})\b", words) or mentions(words, [person.full]):
            yield fact_about(role)
    place = stored.facts.place
    for fact, name in (
        ("place", place.site if place else ""),
        ("organisation", stored.text_of("organisation")),
        ("matter", stored.text_of("matter").rpartition("; ")[2] if _has_stake(stored) else ""),
    ):
        if (name := re.sub(r"(?i)^(the|an?) |\*", "", name).strip()) and mentions(words, [name]):
            yield fact


def _has_stake(stored: Stored) -> bool:
    return bool(stored.facts.matter and stored.facts.matter.stake)
