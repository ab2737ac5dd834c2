from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Max, QuerySet

from campaign import limits
from campaign.models import Record, Seat, Slip
from campaign.models.records import RECORD_TYPES
from campaign.reading.audiences import only
from campaign.reading.cache import cached


@dataclass(frozen=True)
class Arrival:
    """The waiting slips that lead to one address, shown as the newest of them."""

    keys: tuple[str, ...]
    stamp: int
    words: str
    title: str
    address: str
    picture: str  # an address, or nothing
    in_dialog: bool
    at_once: bool


def waiting_for(seat: Seat) -> QuerySet[Slip]:
    """A GM may see everyone's slips, but is sent only those for the GMs."""
    return Slip.objects.visible_to(seat).filter(audience=only(seat), put_away=False)


def newest_slips(seat: Seat) -> list[Any]:
    def load() -> list[Any]:
        newest = waiting_for(seat).order_by("-stamp")[: limits.SLIPS]
        return [each.view(seat) for each in newest]

    return cached(("slips", seat.viewer, seat.campaign.version_of(Slip)), load)


def last_slip_stamp(seat: Seat) -> int:
    """Of the newest that waits, or 0. Every roll asks for each seat, so one query serves all."""

    def load() -> dict[str, int]:
        waiting = Slip.objects.filter(campaign=seat.campaign_id, archived=False, put_away=False)
        return dict(waiting.order_by().values_list("audience").annotate(Max("stamp")))

    return cached(("last slips", seat.campaign.version_of(Slip)), load, "tables").get(only(seat), 0)


def arrivals(seat: Seat) -> list[Arrival]:
    """Newest first. A slip is left out while the seat cannot see what it tells of."""
    slips, by_address = newest_slips(seat), dict[str, Arrival]()
    records = _records(seat, slips)
    for slip in slips:
        record = records.get(slip.record_key)
        if not (record and (address := record.found_at(""))):
            continue
        if newer := by_address.get(address):
            by_address[address] = replace(newer, keys=(*newer.keys, slip.key))
        else:
            by_address[address] = Arrival(
                keys=(slip.key,),
                stamp=slip.stamp,
                words=slip.words,
                title=record.found_as(seat),
                address=address,
                picture=record.thumbnail_for(seat),
                in_dialog=record.opens_in_dialog,
                at_once=slip.at_once,
            )
    return list(by_address.values())


def _records(seat: Seat, slips: list[Any]) -> dict[str, Record]:
    keys, records = defaultdict(set), {}
    for slip in slips:
        keys[slip.record_type].add(slip.record_key)
    for name, wanted in keys.items():
        record_type = RECORD_TYPES[name]
        found = record_type.objects.visible_to(seat).filter(key__in=wanted).order_by()
        for record in found.prefetch_related(*record_type.seen_through):
            record.campaign = seat.campaign
            records[record.key] = record
    return records
