"""A floor plan, drawn as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    svg: str
    pins: Mapping[str, tuple[float, float]]  # where one goes in each room, in per cent


def draw_plan(
    seed: int, *, title: str, layout: str, rooms: Sequence[str], inner: str, way_in: str
) -> Plan:
    """The first room is the entrance. `way_in`, if there is one, is a room with an outside door."""
    return Plan("", dict.fromkeys(rooms, (50.0, 50.0)))
