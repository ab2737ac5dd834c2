"""All that is prepared for one mission, loaded once for its file or its booklet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeVar

from missions.models import Clock, Clue, Conclusion, Force, Mission, Obstacle, Scene

Part = TypeVar("Part", Obstacle, Clue, Force)


@dataclass(frozen=True)
class Contents:
    """Obstacles, clues and fights are listed by their scene's primary key, or None for no scene."""

    mission: Mission
    scenes: list[Scene]
    conclusions: list[Conclusion]
    clocks: list[Clock]
    obstacles: dict[int | None, list[Obstacle]]
    clues: dict[int | None, list[Clue]]
    fights: dict[int | None, list[Force]]

    @classmethod
    def of(cls, mission: Mission) -> Self:
        clues = Clue.standing(mission).select_related("report", "scene", "leads_to", "conclusion")
        forces = Force.standing(mission)
        obstacles = Obstacle.objects.filter(mission=mission, archived=False, scene__archived=False)
        return cls(
            mission,
            list(mission.scenes.filter(archived=False).prefetch_related("attachments")),
            list(mission.conclusions.filter(archived=False).order_by("stamp")),
            list(mission.clocks.filter(archived=False).order_by("stamp")),
            _by_scene(obstacles.order_by("stamp")),
            _by_scene(clues.prefetch_related("report__attachments").order_by("stamp")),
            _by_scene(forces.order_by("stamp")),
        )

    @property
    def targets(self) -> list[Scene | Conclusion]:
        return [*self.scenes, *self.conclusions]

    @property
    def all_clues(self) -> list[Clue]:
        """In the order of their scenes."""
        return [
            clue for at in (*(each.pk for each in self.scenes), None) for clue in self.clues[at]
        ]


def _by_scene(parts: Iterable[Part]) -> dict[int | None, list[Part]]:
    found: dict[int | None, list[Part]] = defaultdict(list)
    for each in parts:
        found[each.scene_id].append(each)
    return found
