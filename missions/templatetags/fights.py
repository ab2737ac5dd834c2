from django import template

from campaign.memory import remember
from campaign.models import Scene, Seat
from characters.models import Character
from missions.fights.tracker import Tracker, tracker

register = template.Library()


@register.simple_tag
def fight_for(seat: Seat) -> Tracker | None:
    """A tag, because every page says whose turn it is, the lower apps' pages too."""
    key = ("fight", seat.viewer, *seat.campaign.edition(Scene, Character, Seat))
    return remember(key, lambda: tracker(seat))
