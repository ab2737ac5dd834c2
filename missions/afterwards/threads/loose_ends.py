"""What a mission leaves open, which its debrief offers as threads."""

import re
from dataclasses import dataclass

from campaign import limits
from campaign.reading.audiences import GM, TABLE
from campaign.texts.hidden import cut
from campaign.texts.hidden.parts import key_of
from campaign.texts.markdown import plain
from missions.models import Mission
from missions.preparing.clues.projections import unfound_conclusions

MOST_OBJECTIVES = 12
_ITEM = re.compile(r"(?:-|\d+\.) (☑ |☐ )?(.+)")  # of a list, as `plain` writes one


@dataclass(frozen=True)
class LooseEnd:
    key: str  # the same for as long as its words are, so an old form cannot keep another
    question: str
    audience: str  # that is proposed for it; none lets it go
    objective: bool = False
    progress: str = ""


def loose_ends(mission: Mission) -> list[LooseEnd]:
    """Only the GM knows whether a team with some of the clues has drawn the conclusion."""
    conclusions = (
        LooseEnd(each.key, each.name, "", progress=f" · {found} of {written} clues found")
        if found
        else LooseEnd(each.key, each.name, GM)
        for each, found, written in unfound_conclusions(mission)
    )
    return [*_objectives(mission), *conclusions]


def _objectives(mission: Mission) -> list[LooseEnd]:
    """One that some player has not read is proposed as the GM's."""
    revealed = [key for key, audience in mission.clearances().items() if audience == TABLE]
    shared = _unticked(cut(mission.objective, revealed))
    secret = [
        each
        for key, passage in mission.passages_of("objective").items()
        if key not in revealed
        for each in _unticked(cut(passage.words))
    ]
    audiences = dict.fromkeys(shared, TABLE if mission.audience == TABLE else GM)
    audiences |= {each: GM for each in secret if each not in audiences}
    ends = [LooseEnd(key_of(words), words, to, objective=True) for words, to in audiences.items()]
    return ends[:MOST_OBJECTIVES]


def _unticked(text: str) -> list[str]:
    """The items of its lists or, if it has no list, the whole of it."""
    words = plain(text)
    items = [found for line in words.splitlines() if (found := _ITEM.fullmatch(line))]
    left = [each[2] for each in items if each[1] != "☑ "] if items else [words]
    return [_as_a_line(each) for each in left if each.strip()]


def _as_a_line(words: str) -> str:
    line = " ".join(words.split())
    return line if len(line) <= limits.NAME else f"{line[: limits.NAME - 1].rsplit(' ', 1)[0]}…"
