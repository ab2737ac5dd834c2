from django.db.models import Q

from campaign.models import Seat
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from campaign.texts.renderer import Renderer
from missions.models import Clock
from rules.words import fold


@region("running/clocks/list.html", reads=(Clock, LINK_TARGETS))
def clocks(seat: Seat, mission: str = "") -> Context:
    """One mission's clocks or, given none, the running mission's and the campaign's."""
    running = seat.campaign.state.mission
    whose = Q(mission__key=mission) if mission else Q(mission=None) | Q(mission__key=running)
    found = list(Clock.objects.visible_to(seat).filter(whose).select_related("mission"))
    for each in found:
        each.campaign = seat.campaign
    if not seat.is_gm:  # or its place would tell how long a clock had been running in secret
        found.sort(key=lambda each: (fold(each.name), each.key))
    return {
        "clocks": [each.view(seat) for each in found],
        "mission": (mission or running) if seat.is_gm else "",
        "renderer": Renderer(seat),
        "in_play": mission in ("", running),
    }
