"""The Celery work of writing a briefing."""

from collections.abc import Callable

from campaign.audiences import GM
from campaign.log.write import Write
from campaign.models import Job
from characters.models import Character
from missions.briefings.writer import Circumstances, Past, write_briefing
from missions.models import Mission
from missions.models.missions import BRIEFING_FIELDS
from rules.figures import Status

FILL = "briefing"  # leaves alone whatever the GM has typed meanwhile
REWRITE = "new_briefing"


def write_for(job: Job) -> Callable[[Write], None]:
    campaign = job.campaign
    missions = Mission.objects.filter(campaign=campaign)
    seed = int(campaign.key, 36) + campaign.jobs.filter(pk__lte=job.pk).count()
    past = tuple(Past(title, {}) for title in missions.values_list("title", flat=True))
    briefing = write_briefing(seed, Circumstances(leader=_leader(job), past=past))

    def apply(write: Write) -> None:
        mission = missions.get(key=job.subject)
        if mission.archived or mission.audience != GM:
            return
        draft = write.entry("Briefing", f"drafted: Operation {briefing.title}", audience=GM)
        for field in BRIEFING_FIELDS:
            if job.name == REWRITE or not getattr(mission, field):
                draft.untold().set(mission, field, getattr(briefing, field))

    return apply


def _leader(job: Job) -> str:
    team = Character.objects.filter(
        campaign=job.campaign, agent=True, archived=False, status=Status.ACTIVE
    )
    leader = team.filter(role__icontains="leader").first() or team.first()
    return leader.name if leader else ""
