"""The mission under way as one seat sees it, and the parts of pages that show it."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.audiences import GM, TABLE
from campaign.models import Campaign, Job, Seat
from campaign.models.scenes import PHASES
from campaign.reading.regions import region
from characters.models import Character
from missions.briefings.desk import desk
from missions.briefings.jobs import BRIEFING
from missions.briefings.stored import Stored
from missions.models.missions import MISSION_PHASES, PASSAGES, Mission
from rules.figures import Phase


def missions_of(campaign: Campaign) -> QuerySet[Mission]:
    jobs = Job.objects.filter(campaign=campaign, name=BRIEFING, subject=OuterRef("key"))
    leaders = Character.objects.filter(campaign=campaign, key=OuterRef("leader"), audience=TABLE)
    return Mission.objects.filter(campaign=campaign, archived=False).annotate(
        job_key=Subquery(jobs.order_by("-pk").values("key")[:1]),
        job_state=Subquery(jobs.order_by("-pk").values("state")[:1]),
        job_refusal=Subquery(jobs.order_by("-pk").values("refusal")[:1]),
        leader_name=Subquery(leaders.values("name")[:1]),
    )


def briefing(mission: Mission | None, seat: Seat) -> dict[str, Any] | None:
    """One of `missions_of`, as far as this seat knows it."""
    known = mission.view(seat) if mission else None
    if mission is None or known is None:
        return None
    shown = {name: getattr(known, name) for name in ("key", "setback_sprung", *PASSAGES)}
    shown["leader_name"] = vars(mission)["leader_name"]
    if seat.is_gm:
        shown |= {name: vars(mission)[name] for name in ("job_key", "job_state", "job_refusal")}
        shown["refusal"] = Stored.of(mission).refusal
    return shown | {"draft": known.gm_only, "eyes_only": mission.audience not in (GM, TABLE)}


@region("missions/bar.html", reads=(Mission, Job, Character))
def mission_context(seat: Seat) -> dict[str, Any]:
    scene = seat.campaign.scene
    mission = missions_of(seat.campaign).filter(key=scene.mission).first()
    known, now = briefing(mission, seat), Phase(scene.phase)
    # A missing phase would give away the type of a mission that is still a secret.
    phases = mission.phases if mission and known else MISSION_PHASES
    reached = MISSION_PHASES.index(now) if now in MISSION_PHASES else -1
    return {
        "mission": known,
        "under_way": now != Phase.NO_MISSION,
        "phases": [
            {"value": phase, "label": PHASES[phase], "now": phase == now, "done": place < reached}
            for place, phase in enumerate(MISSION_PHASES)
            if phase in phases or phase == now
        ],
    }


def briefing_context(seat: Seat) -> dict[str, Any]:
    return mission_context(seat) | {"desk": desk(seat.campaign) if seat.is_gm else None}
