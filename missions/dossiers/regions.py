from collections.abc import Iterator

from campaign.audiences import admits, narrowest, only, widest
from campaign.live.regions import Region, Touch, refetch
from campaign.models import Campaign, Change, Record
from campaign.values.edits import history


def dossier_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    yield refetch("files", widest(*(_affected(campaign, touch) for touch in touches)))


def _affected(campaign: Campaign, touch: Touch) -> str:
    """Whoever knew already is sent nothing when another seat is told."""
    if touch.path != "audience":
        return touch.audience
    assert isinstance(touch.thing, Record)
    change = history(touch.thing, "audience").filter(verb=Change.Verb.SET)[0]
    seats = campaign.seats.all()
    moved = (seat for seat in seats if admits(change.before, seat) != admits(change.after, seat))
    return narrowest(touch.audience, only(*moved))
