"""When a mission was at the table. It may have been put aside, and another run meanwhile."""

from django.db.models import Q

from campaign.models import Change
from missions.models import Mission


def while_running(mission: Mission, field: str = "stamp") -> Q:
    """A filter for the rows whose `field` holds a stamp from one of its stretches."""
    turns = Change.objects.to(mission.campaign_id, [mission.campaign.state.key], "mission")
    turns = turns.meant().filter(entry__undone=False, idle=False)
    stretches, since = Q(pk__in=[]), None
    for stamp, running in turns.values_list("stamp", "after"):
        if since is not None:
            stretches |= Q(**{f"{field}__range": (since, stamp)})
        since = stamp if running == mission.key else None
    return stretches if since is None else stretches | Q(**{f"{field}__gt": since})
