"""A mission's briefing as one seat may see it."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.models import Campaign, Job, Seat
from campaign.models.projections import project
from campaign.reading.audiences import GM, TABLE
from characters.models import Character
from missions.current import deployed
from missions.models import BriefingStyle, Mission
from missions.preparing.briefings.circumstances import leader_of
from missions.preparing.briefings.jobs import BRIEFING
from missions.preparing.briefings.stored import Stored
from missions.writer.tone import TONES, subjects


def missions_of(campaign: Campaign) -> QuerySet[Mission]:
    """Secret ones too, each with its leader's name and its latest writing job, in one query."""
    jobs = Job.objects.filter(campaign=campaign, name=BRIEFING, subject=OuterRef("key"))
    latest_job = jobs.order_by("-pk")[:1]
    leaders = Character.objects.filter(campaign=campaign, key=OuterRef("leader"), audience=TABLE)
    return Mission.objects.filter(campaign=campaign, archived=False).annotate(
        job_key=Subquery(latest_job.values("key")),
        job_state=Subquery(latest_job.values("state")),
        job_refusal=Subquery(latest_job.values("refusal")),
        leader_name=Subquery(leaders.values("name")[:1]),
    )


def briefing(mission: Mission | None, seat: Seat) -> Any:
    """The view of one of `missions_of`, with what a briefing shows besides; or None."""
    if mission is None or (view := mission.view(seat)) is None:
        return None
    if not view.briefed:
        return view
    shown = mission.shown_to(seat) | {
        "leader_name": vars(mission)["leader_name"],
        "draft": mission.audience == GM,
        "eyes_only": mission.audience not in (GM, TABLE),
    }
    if seat.is_gm:
        shown |= news_of(mission)
    return project("briefing", shown)


def news_of(mission: Mission) -> dict[str, Any]:
    """How the writing of one of `missions_of` stands, for the GM."""
    stored = Stored.of(mission)
    return {name: vars(mission)[name] for name in ("job_key", "job_state", "job_refusal")} | {
        "refusal": stored.refusal if mission.is_draft else "",
        "unkept": bool(stored.chosen) and not stored.kept,
    }


def desk(campaign: Campaign, mission: Mission | None) -> dict[str, Any]:
    """What the GM's page shows beside it: the team, the tone and what can be written.

    The mission is one of `missions_of`.
    """
    style = BriefingStyle.of(campaign)
    shown: dict[str, Any] = {
        "tone": TONES[style.tone],
        "struck": [label for name, label in subjects().items() if name in style.struck],
    }
    if mission is None:
        return shown
    stored, team = Stored.of(mission), deployed(campaign, mission)
    leader = leader_of(mission, team)
    return shown | {
        "running": mission.key == campaign.state.mission,
        "blank": not (
            mission.title or mission.tape or mission.objective or vars(mission)["job_key"]
        ),
        "rerolls": mission.is_draft,
        "tone": TONES.get(stored.tone, shown["tone"]),
        "team": [each.name for each in team],
        "leader": leader.name if leader else "",
        "written": bool(stored.chosen),
        "kept": stored.kept,
        "lacks_scenes": stored.lacks_scenes(mission),
    }
