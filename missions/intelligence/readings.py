"""Reports as one seat may read them, and the GM's table of who knows what."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Min, Prefetch, Q, QuerySet

from campaign.models import Seat
from campaign.texts.passages import highlight, passages
from missions.models import Copy, Report


@dataclass(frozen=True)
class Holding:
    """What one player has of a report: nothing, if there are no copies."""

    reader: Seat
    copies: list[Copy]
    blacked_out: int


@dataclass(frozen=True)
class Reading:
    report: Report  # filtered
    text: str
    has_passages: bool
    copies: list[Copy]  # a player's own
    holdings: list[Holding]  # for a GM


def reports_of(seat: Seat) -> QuerySet[Report]:
    """Newest first by when this seat got them, which says nothing of when others did."""
    copies = Prefetch("copies", Copy.objects.select_related("giver"))
    reports = Report.objects.filter(campaign_id=seat.campaign_id, archived=False)
    reports = reports.select_related("about").prefetch_related(copies)
    if seat.is_gm:
        return reports.order_by("-stamp")
    own = Q(copies__reader=seat, copies__archived=False)
    return reports.filter(own).alias(got=Min("copies__stamp")).order_by("-got")


def readings(reports: list[Report], seat: Seat) -> Iterator[Reading]:
    players = seat.campaign.seats.players() if seat.is_gm else ()
    for report in reports:
        if seen := report.view(seat):
            marked = passages(report.text).keys()
            holdings = [
                Holding(each, report.held_by(each), len(marked - report.cleared_for(each.key)))
                for each in players
            ]
            text = highlight(seen.text) if seat.is_gm else seen.text
            yield Reading(seen, text, seat.is_gm and bool(marked), report.held_by(seat), holdings)
