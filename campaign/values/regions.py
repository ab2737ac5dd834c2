from collections.abc import Iterator

from campaign.audiences import only
from campaign.live.regions import Region, Touch
from campaign.models import Campaign, Entry, Record
from campaign.values.kinds import Words


def text_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    """A changed text goes to whoever may edit it, as any page or dialog may have its box open."""
    typed = {
        (touch.thing, touch.path)
        for touch in touches
        if isinstance(touch.thing, Record)
        and not isinstance(touch.thing, Entry)
        and touch.path
        and isinstance(touch.thing.kind_of(touch.path), Words)
    }
    players = list(campaign.seats.players()) if typed else []
    for record, path in typed:
        fresh = type(record).objects.get(pk=record.pk)
        editors = only(*(each for each in players if fresh.editable_by(each, path)))
        yield _region(fresh, path, editors)


def _region(record: Record, path: str, editors: str) -> Region:
    context = {"key": record.key, "field": path, "text": record.read(path) or ""}
    return Region("values/text.html", editors, lambda seat: context)
