"""An entry as one seat may see it."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from campaign.audiences import GM, TABLE, admits, admitting, including, narrowest, only, widest
from campaign.live.regions import Region, Touch, refetch
from campaign.log.write import LINE
from campaign.memory import recall, remember
from campaign.models import Campaign, Change, Entry, Seat
from campaign.prepared import prepared
from rules.working import Line

PAGE = 30
FEW = 12  # beside a sheet, whose last roll is looked for among them


@dataclass(frozen=True)
class Shown:
    """A line or a change. `gm_only` marks what a GM sees on a card that players also see."""

    line: Line
    gm_only: bool


@dataclass(frozen=True)
class Card:
    edition: Hashable
    key: str
    involves: str
    stamp: int
    at: datetime
    subject: str
    headline: str
    by: str
    reason: str
    lines: list[Shown]
    changes: list[Shown]
    verdict: str
    ruling: str
    mark: str  # "GM only", "Private" or nothing
    is_roll: bool
    undone: bool
    undoable: bool
    offers: list[tuple[int, str]]  # the place of each in the entry, and its label
    player_offer: tuple[int, str] | None  # the one that gets the big button
    actor: str  # the key of the character who rolled, if this seat keeps them
    again: bool
    opens: str  # the route of the page that it tells of, if any

    @property
    def lines_tell_verdict(self) -> bool:
        return any(shown.line.lead.startswith(self.verdict) for shown in self.lines)


def entries() -> QuerySet[Entry]:
    return Entry.objects.select_related("seat").prefetch_related(_changes())


def _changes() -> "Prefetch[Any]":
    return Prefetch("changes", Change.objects.filter(idle=False).only("entry", "text", "audience"))


def log_of(seat: Seat) -> QuerySet[Entry]:
    """What this seat may see of the log, newest first."""
    visible = entries().filter(admitting(seat), campaign_id=seat.campaign_id, quiet=False)
    return visible.order_by("-stamp")


def recent_cards(seat: Seat, *, few: bool = False) -> list[Card]:
    newest = _newest(campaign=seat.campaign_id, is_gm=seat.is_gm, seat=seat.key, few=few)
    if unknown := [each for each in newest if not recall(_edition(each, seat))]:
        prefetch_related_objects(unknown, _changes())
    return [card(each, seat) for each in newest]


@prepared
def _newest(campaign: int, is_gm: bool, seat: str, few: bool) -> QuerySet[Entry]:
    visible = Entry.objects.filter(
        Q() if is_gm else including(seat), campaign=campaign, quiet=False
    )
    return visible.select_related("seat").order_by("-stamp")[: FEW if few else PAGE]


def card(entry: Entry, seat: Seat) -> Card:
    """The seat must be in the entry's audience."""
    edition = _edition(entry, seat)
    return remember(edition, lambda: _card(entry, seat, edition))


def _edition(entry: Entry, seat: Seat) -> Hashable:
    """Nothing else about an entry ever changes."""
    changing = (entry.headline, entry.ruling, entry.undone, entry.audience)
    return (seat.campaign.key, entry.key, *changing, seat.viewer)


def _card(entry: Entry, seat: Seat, edition: Hashable) -> Card:
    sees_result = admits(entry.audience_of("verdict"), seat)
    keeps = admits(entry.keepers, seat) and not entry.undone
    offers = [
        (place, offer)
        for place, offer in enumerate(entry.working["offers"])
        if keeps and sees_result and not entry.ruling and (seat.is_gm or not offer["gm_only"])
    ]
    author = entry.seat.name if entry.seat else ""
    routine = entry.sort == Entry.Sort.ROLL or author == entry.subject
    return Card(
        edition=edition,
        key=entry.key,
        involves=entry.involves,
        stamp=entry.stamp,
        at=entry.at,
        subject=entry.subject,
        headline=entry.headline,
        by="" if routine else author,
        reason=entry.reason,
        lines=shown_lines(entry.working["lines"], entry.audience, seat),
        changes=[
            Shown(Line(change.text), change.audience == GM != entry.audience)
            for change in entry.told
            if change.text not in ("", entry.headline) and admits(change.audience, seat)
        ],
        verdict=entry.verdict if sees_result else "",
        ruling=entry.ruling if sees_result else "",
        mark={TABLE: "", GM: "GM only"}.get(entry.audience, "Private"),
        is_roll=entry.sort == Entry.Sort.ROLL,
        undone=entry.undone,
        undoable=entry.undoable_by(seat),
        offers=[(place, offer["label"]) for place, offer in offers],
        player_offer=next(((p, o["label"]) for p, o in offers if not o["gm_only"]), None),
        actor=entry.actor if keeps else "",
        again=keeps and entry.working["again"] is not None,
        opens=entry.working.get("opens", ""),
    )


def shown_lines(stored: Iterable[dict[str, Any]], audience: str, seat: Seat) -> list[Shown]:
    return [
        Shown(LINE.validate_python(each["line"]), each["audience"] == GM != audience)
        for each in stored
        if admits(each["audience"], seat)
    ]


def splits(entry: Entry) -> tuple[str, ...]:
    """Every audience on which an entry's card depends."""
    return (
        entry.result_audience,
        entry.keepers,
        only(entry.seat),
        *(line["audience"] for line in entry.working["lines"]),
        *(change.audience for change in entry.told),
    )


def touched(touches: list[Touch]) -> list[Entry]:
    """An entry that this very write made is used as it stands. Any other is read again."""
    things = {touch.thing.pk: touch.thing for touch in touches}
    fresh = [each for each in things.values() if isinstance(each, Entry) and each.just_written]
    stale = things.keys() - {each.pk for each in fresh}
    found = [*fresh, *(entries().filter(pk__in=stale) if stale else ())]
    return [each for each in found if not each.quiet]


def card_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    for entry in touched(touches):
        to = widest(*(touch.audience for touch in touches if touch.thing == entry))

        def context(seat: Seat, entry: Entry = entry) -> dict[str, Any]:
            return {"card": card(entry, seat)}

        yield Region("log/card.html", narrowest(to, entry.audience), context, splits(entry))
    if withdrawn := [touch for touch in touches if touch.path == "audience"]:
        # A push can replace a card but not remove it, and other parts of a page may quote it.
        seats = campaign.seats.all()
        lost = (s for s in seats for touch in withdrawn if _lost_to(s, touch))
        if (to := only(*lost)) != GM:
            yield refetch("everything", to)


def _lost_to(seat: Seat, touch: Touch) -> bool:
    assert isinstance(touch.thing, Entry)
    return admits(touch.audience, seat) and not admits(touch.thing.audience, seat)
