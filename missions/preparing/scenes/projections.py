"""A mission's list of scenes."""

from dataclasses import dataclass
from typing import Any

from missions.models import Mission


@dataclass(frozen=True)
class Row:
    key: str
    name: str
    done: bool
    previous: str  # the keys of its neighbours, which a move names
    next: str


def scenes_tab(mission: Mission, chosen: str = "") -> dict[str, Any]:
    """With none chosen, it opens at the scene that the GM last went to, or else the first."""
    scenes = list(mission.scenes.filter(archived=False).values_list("key", "name", "done"))
    keys = ["", *(key for key, _, _ in scenes), ""]
    rows = [Row(*each, keys[place], keys[place + 2]) for place, each in enumerate(scenes)]
    current = mission.scene if mission.scene in keys else ""
    return {"scenes": rows, "chosen": chosen or current or keys[1]}
