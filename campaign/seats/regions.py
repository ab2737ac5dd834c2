from collections.abc import Iterator

from campaign.audiences import GM
from campaign.live.regions import Region, Touch
from campaign.models import Campaign


def seat_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    seats = campaign.seats.at_the_table()
    yield Region("seats/table.html#seats", GM, lambda seat: {"seats": seats})
