"""A whole mission as plain data, which belongs to no campaign and no game.

It holds what is prepared, and nothing that happens in play. Parts refer to each other by name.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Pin:
    x: float  # per cent, from the left
    y: float  # per cent, from the top
    label: str
    shown: bool = False  # to whoever sees the picture
    page: int = 0  # if the file has several


@dataclass(frozen=True)
class Picture:
    name: str  # of its file
    caption: str = ""
    pins: tuple[Pin, ...] = ()


@dataclass(frozen=True)
class Obstacle:
    text: str
    ways: tuple[str, ...] = ()


@dataclass(frozen=True)
class Clue:
    text: str
    leads_to: str = ""  # the name of a scene or a conclusion
    false: bool = False
    # Its report's heading. What is blank is left as for any new clue.
    title: str = ""
    source: str = ""
    grade: str = ""
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True)
class Clock:
    name: str
    segments: int
    shown: bool = False
    note: str = ""


@dataclass(frozen=True)
class Scene:
    name: str  # no other scene or conclusion in its mission has it
    read_aloud: str = ""
    notes: str = ""
    place: str = ""
    people: str = ""
    obstacles: tuple[Obstacle, ...] = ()
    clues: tuple[Clue, ...] = ()
    fights: tuple[str, ...] = ()  # each as a GM types it: "Ambush: 3 Guards and an Officer"
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True)
class Outline:
    # The players' briefing
    title: str = ""  # without the word "Operation"
    place: str = ""
    deadline: str = ""
    drop: str = ""
    tape: str = ""
    objective: str = ""
    # The GM's
    setback: str = ""
    truth: str = ""
    obstacles: str = ""
    notes: str = ""
    cast: str = ""
    kind: str = ""  # these three are for the planner
    risk: int | None = None
    terrain: str = ""
    scenes: tuple[Scene, ...] = ()
    conclusions: tuple[str, ...] = ()
    clocks: tuple[Clock, ...] = ()
    # What belongs to no scene
    clues: tuple[Clue, ...] = ()
    fights: tuple[str, ...] = ()
    pictures: tuple[Picture, ...] = ()

    @property
    def all_clues(self) -> list[Clue]:
        return [*(clue for scene in self.scenes for clue in scene.clues), *self.clues]

    @property
    def picture_holders(self) -> list["Outline | Scene | Clue"]:
        return [self, *self.scenes, *self.all_clues]


BRIEFING_LINES = ("place", "deadline", "drop")
MISSION_TEXTS = ("tape", "objective", "setback", "truth", "obstacles", "notes", "cast")
SCENE_TEXTS = ("read_aloud", "notes", "place", "people")
TEXTS: dict[type, tuple[str, ...]] = {Outline: MISSION_TEXTS, Scene: SCENE_TEXTS, Clue: ("text",)}


def told_apart(names: Iterable[str], longest: int) -> list[str]:
    """A name that comes again gets a number, so that a clue can say which it leads to."""
    taken: dict[str, int] = {}  # each name, with the last number that was given for it
    for name in names:
        free = name
        while free in taken:
            taken[name] += 1
            number = f" ({taken[name]})"
            free = name[: longest - len(number)].rstrip() + number
        taken[free] = 1
    return list(taken)
