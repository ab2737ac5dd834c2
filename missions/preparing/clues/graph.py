"""Where a mission's trail of clues is thin. Plain Python, so that the writer can use it too."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Lead:
    """Each field is a key or a name: any string will do that nothing else in the mission has."""

    clue: str
    found_in: str | None  # a scene, or None if the clue can turn up anywhere
    target: str  # a scene or a conclusion


@dataclass(frozen=True)
class Needs:
    """What the team cannot do without on its way to a target, in the order that they come."""

    clues: tuple[str, ...] = ()
    scenes: tuple[str, ...] = ()  # never the opening, nor the target itself


def needs_from(opening: str, leads: Iterable[Lead]) -> dict[str, Needs]:
    """For each target that can be reached. The trail to it is sound if its `Needs` are empty.

    These are its dominators: what every way in has in common, narrowed until nothing changes.
    """
    leaving = defaultdict(list)
    for lead in leads:
        leaving[opening if lead.found_in is None else lead.found_in].append(lead)
    needs, changed = {opening: Needs()}, deque([opening])
    while changed:
        scene = changed.popleft()
        here = needs[scene]
        passed = () if scene == opening else (*here.scenes, scene)
        for lead in leaving[scene]:
            way, known = Needs((*here.clues, lead.clue), passed), needs.get(lead.target)
            if known is not None:
                way = Needs(_shared(known.clues, way.clues), _shared(known.scenes, way.scenes))
            if way != known:
                needs[lead.target] = way
                changed.append(lead.target)
    return needs


def _shared(some: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    wanted = set(others)
    return tuple(each for each in some if each in wanted)
