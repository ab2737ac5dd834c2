from collections.abc import Iterator

from campaign.audiences import widest
from campaign.live.regions import Region, Touch, refetch
from campaign.models import Campaign


def cover_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    yield refetch("files", widest(*(touch.audience for touch in touches)))
