"""The shelf as the GM sees it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q

from campaign.models import Seat
from missions.models import Mission
from missions.models.missions import Outcome, codename_in


@dataclass(frozen=True)
class Spine:
    """What shows of a mission while it is on the shelf."""

    key: str
    name: str
    standing: str  # "running", "put_aside", "prepared", "closed" or "removed"
    outcome: str
    failed: bool
    scenes: int
    played: int  # of its scenes


def frame(seat: Seat, mission: Mission) -> dict[str, Any]:
    """The context of `preparing/frame.html`. A page that uses it reads `Mission`."""
    return {"mission": mission.view(seat)}


def spines(seat: Seat) -> dict[str, list[Spine]]:
    """By standing, the latest first, in one query that reads no long text."""
    present = Q(scenes__archived=False)
    missions = (
        Mission.objects.filter(campaign=seat.campaign) if seat.is_gm else Mission.objects.none()
    )
    rows = missions.values("key", "stamp", "archived", "title", "started", "ended", "outcome")
    counted = rows.annotate(
        all_scenes=Count("scenes", filter=present),
        played=Count("scenes", filter=present & Q(scenes__done=True)),
    )
    shelf: dict[str, list[Spine]] = {
        each: [] for each in ("running", "put_aside", "prepared", "closed", "removed")
    }
    for row in sorted(counted, key=lambda row: -(row["ended"] or row["started"] or row["stamp"])):
        spine = Spine(
            key=row["key"],
            name=codename_in(row["title"]) or "Untitled",
            standing=_standing(row, seat.campaign.state.mission),
            outcome=Outcome(row["outcome"]).label if row["outcome"] else "",
            failed=row["outcome"] == Outcome.FAILURE,
            scenes=row["all_scenes"],
            played=row["played"],
        )
        shelf[spine.standing].append(spine)
    return shelf


def _standing(row: Mapping[str, Any], running: str) -> str:
    if row["archived"]:
        return "removed"
    if row["key"] == running:
        return "running"
    if row["ended"] is not None:
        return "closed"
    return "prepared" if row["started"] is None else "put_aside"
