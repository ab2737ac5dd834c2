"""Sample campaigns. The settings name their builders, which live in a higher app."""

from collections.abc import Iterator

from django.conf import settings
from django.utils.module_loading import import_string

from campaign.models import Campaign, Link, Seat


def demo_links() -> Iterator[tuple[Campaign, Link, Link]]:
    """Build each game's demo unless it is there, and give a GM's link and a player's."""
    for game_key, builder in settings.DEMO_BUILDERS.items():
        campaign = Campaign.objects.filter(demo=True, game_key=game_key).first()
        if campaign is None:
            campaign = import_string(builder)()
            # Marked last, so that one cut short by Ctrl-C is not taken for finished.
            campaign.demo = True
            campaign.save(update_fields=["demo"])
        seats = campaign.seats.filter(removed=False)
        gm, player = seats.filter(is_gm=True).first(), seats.filter(is_gm=False).first()
        if gm and player:
            yield campaign, _link(gm), _link(player)


def _link(seat: Seat) -> Link:
    return Link.objects.get_or_create(purpose=Link.Purpose.SEAT, seat=seat, reusable=True)[0]
