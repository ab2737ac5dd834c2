"""The mission under way as one seat sees it, and the parts of pages that show it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.audiences import GM, widest
from campaign.live.regions import Region, Touch, refetch
from campaign.models import Campaign, Job, Seat
from campaign.models.scenes import PHASES
from missions.models.missions import BRIEFING_FIELDS, Mission
from rules.figures import Phase

MISSION_PHASES = [phase for phase in Phase if phase != Phase.NO_MISSION]


def missions_of(campaign: Campaign) -> QuerySet[Mission]:
    jobs = Job.objects.filter(campaign=campaign, subject=OuterRef("key")).order_by("-pk")
    return Mission.objects.filter(campaign=campaign, archived=False).annotate(
        job_key=Subquery(jobs.values("key")[:1]), job_state=Subquery(jobs.values("state")[:1])
    )


def briefing(mission: Mission | None, seat: Seat) -> dict[str, Any] | None:
    known = mission.seen_by(seat) if mission else None
    if known is None:
        return None
    shown = {name: getattr(known, name) for name in ("key", "setback_sprung", *BRIEFING_FIELDS)}
    if seat.is_gm:
        shown |= {name: vars(known).get(name) for name in ("job_key", "job_state")}
    return shown | {"draft": known.audience == GM}


def mission_context(seat: Seat) -> dict[str, Any]:
    scene = seat.campaign.scene
    mission = missions_of(seat.campaign).filter(key=scene.mission).first()
    now = Phase(scene.phase)
    reached = MISSION_PHASES.index(now) if now in MISSION_PHASES else -1
    return {
        "mission": briefing(mission, seat),
        "under_way": now != Phase.NO_MISSION,
        "phases": [
            {"value": phase, "label": PHASES[phase], "now": phase == now, "done": place < reached}
            for place, phase in enumerate(MISSION_PHASES)
        ],
    }


def mission_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    shown = [touch for touch in touches if touch.path not in ("round", "fight", "session")]
    for touch in shown:
        if isinstance(touch.thing, Mission) and touch.path == "recap":
            yield refetch(touch.thing.key, touch.audience)
    if shown:
        context, to = cache(mission_context), widest(*(touch.audience for touch in shown))
        for template in ("scene.html", "bar.html", "mission.html#briefing"):
            yield Region(f"missions/{template}", to, context)
