"""The shapes of an evening: the order of its scenes, and which leads to which."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

STAGES = ("means", "meeting", "slip")  # of the runner's errands, each of which can be a scene


@dataclass(frozen=True)
class Shape:
    secret: Literal["culprit", "way in", "lever"]
    leads_before_middle: int
    fan: int  # how many scenes the opening points to
    advice: str

    def scenes(self, stages: Sequence[str]) -> list[str]:
        """The names of their facts, in the likely order of play."""
        cut = self.leads_before_middle
        return ["opening", *stages[:cut], "middle", *stages[cut:], "site", "finale"]

    def sources(self, scenes: Sequence[str]) -> dict[str, tuple[str, str]]:
        """The two scenes whose clues lead to each other one, so that none hangs on one.

        The first few form a ring, each also reached from the opening. The rest follow in a line.
        """
        ring = scenes[1 : 1 + min(self.fan, len(scenes) - 3)]
        sources = {name: ("opening", ring[place - 1]) for place, name in enumerate(ring)}
        for place in range(1 + len(ring), len(scenes)):
            sources[scenes[place]] = (scenes[place - 1], scenes[place - 2])
        return sources


SHAPES = {
    "hunt": Shape(
        "culprit",
        0,
        3,
        "This is a hunt. Let the team take the early scenes in any order, and accuse whom they"
        " like. A wrong name costs time; it does not end the evening.",
    ),
    "heist": Shape(
        "way in",
        3,
        3,
        "This is a heist. The early scenes are for casing the job, in any order. Then have the"
        " players lay their plan on the floor plan, and hold them to it.",
    ),
    "con": Shape(
        "lever",
        3,
        2,
        "This is a long con. The early scenes show what the mark is ready to believe. Let the"
        " players build their story on it, and call for a roll only when the mark tests it.",
    ),
    "extraction": Shape(
        "way in",
        1,
        2,
        "This is an extraction. Getting in is half of it: ask early how they mean to leave, and"
        " with whom, and keep a third of the evening for that.",
    ),
    "escort": Shape(
        "culprit",
        3,
        2,
        "This is an escort. The first scenes are before setting out, and the rest come in order."
        " Until the informer is found, the enemy knows every plan made in front of the party.",
    ),
}
