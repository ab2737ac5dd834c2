from django import template

from campaign.models import Seat
from missions.fights.tracker import Tracker, tracker

register = template.Library()


@register.simple_tag
def fight_for(seat: Seat) -> Tracker | None:
    """A tag, because every page says whose turn it is, the lower apps' pages too."""
    return tracker(seat)
