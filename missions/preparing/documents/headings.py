"""The headings and labels that mean something in a mission's file, by the field that each fills.

The first spelling of each is the one that is written.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from rules.words import fold

Spellings = Mapping[str, tuple[str, ...]]

_LISTS = {
    "conclusions": ("Conclusions", "Revelations"),
    "clocks": ("Clocks", "Clock"),
    "clues": ("Clues", "Clue", "Leads", "Secrets and clues", "Secrets & clues"),
    "fights": ("Fights", "Planned fights", "Planned fight"),
    "pictures": ("Pictures", "Handouts"),
}
MISSION_LISTS = frozenset(_LISTS)
SCENE_LISTS = MISSION_LISTS | {"obstacles"}
OF_A_MISSION: Spellings = _LISTS | {
    "tape": ("Briefing", "Tape", "Mission briefing", "Players' briefing", "Player briefing"),
    "objective": ("Objective", "Objectives", "Mission objective", "Mission objectives"),
    "setback": ("Setback",),
    "truth": ("The truth", "What really happened", "What is really going on"),
    "obstacles": ("Obstacles",),
    "cast": ("Cast", "NPCs", "Important NPCs", "Cast of characters", "Dramatis personae"),
    "notes": ("Notes", "GM notes", "GM's notes"),
}
SCENE_LABELS: Spellings = {
    "place": ("Place", "Where", "Location"),
    "people": ("People", "Who", "NPCs", "NPC", "Cast"),
}
OF_A_SCENE: Spellings = {
    **_LISTS,
    **SCENE_LABELS,
    "obstacles": ("Obstacles", "Obstacle"),
    "read_aloud": ("Read aloud", "Boxed text"),
    "notes": OF_A_MISSION["notes"],
}
BRIEFING_LABELS: Spellings = {
    "place": ("Where", "Place", "Location"),
    "deadline": ("By when", "Deadline"),
    "drop": ("Drop point", "Drop"),
}
PLANNER_LABELS: Spellings = {"kind": ("Type",), "risk": ("Risk",), "terrain": ("Terrain",)}
CLUE_LABELS: Spellings = {
    "leads_to": ("Leads to",),
    "title": ("Title",),
    "source": ("Source",),
    "grade": ("Reliability",),
}

SCENE = "Scene: "  # before a name that would otherwise be one of these headings
# What a note has beside its scenes. It joins the GM's notes, heading and all.
_ASIDE = re.compile(
    r"(adventure |mission |plot )?(background|backstory|summary|synopsis|overview|introduction)"
    r"|(plot |adventure )?hooks?|premise|rewards?|credits|(table of )?contents|appendi(x|ces)\b.*"
    r"|recap|log|characters|resources|(potential )?(loot|treasure|monsters)"
    r"|opposition|timeline|(for the )?(gm|dm|referee)('?s)?( only| briefing| information)?"
)
# Headings over several scenes. An act with no headings under it is a scene itself.
_SCENES = re.compile(r"(potential |possible |key )?(scenes|encounters|locations)( (and )?beats)?")
_ACT = re.compile(r"(act|part|chapter) (\d+|[ivx]+|one|two|three|four|five)\b.*")
_LABELLED = re.compile(
    r"(?:[-*+] )?[*_]{0,2}(?P<label>[^\W\d_][^\n:*_]{0,30})[*_]{0,2}:(?P<rest>.*)"
)


@lru_cache(maxsize=500)
def plainly(heading: str) -> str:
    """Without what people decorate a heading with: emphasis, a colon, a number or an emoji."""
    words = " ".join(re.findall(r"[^\W_]+(?:'s?)?", fold(heading)))
    return re.sub(r"^(\d+ )?(the )?", "", words)


def field_for(heading: str, spellings: Spellings) -> str:
    wanted = plainly(heading)
    return next((name for name, each in spellings.items() if wanted in map(plainly, each)), "")


def labelled(line: str, spellings: Spellings) -> tuple[str, str]:
    """The field and the value of "Where: Prague" or "**Where:** Prague". Otherwise no field."""
    found = _LABELLED.fullmatch(line)
    if found is None:
        return "", ""
    return field_for(found["label"], spellings), re.sub(r"^[*_]{1,2}", "", found["rest"]).strip()


def is_aside(heading: str) -> bool:
    return bool(_ASIDE.fullmatch(plainly(heading)))


def is_scenes(heading: str) -> bool:
    return bool(_SCENES.fullmatch(plainly(heading)))


def is_act(heading: str) -> bool:
    return bool(_ACT.fullmatch(plainly(heading)))


def is_reserved(heading: str) -> bool:
    known = bool(field_for(heading, OF_A_MISSION))
    return known or is_aside(heading) or is_scenes(heading) or is_act(heading)
