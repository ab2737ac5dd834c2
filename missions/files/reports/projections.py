"""Reports as one seat may read them, and the GM's table of who knows what."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from campaign.models import Seat
from missions.models import Copy, Report


@dataclass(frozen=True)
class Holding:
    """What one player has of a report. With no copies, they have nothing."""

    reader: str
    copies: tuple[Any, ...]
    blacked_out: int  # how many passages they cannot read


@dataclass(frozen=True)
class Reading:
    report: Any
    text: str  # with black bars for a player, and highlights for a GM
    copies: tuple[Any, ...] = ()  # a player's own
    holdings: tuple[Holding, ...] = ()  # for a GM
    can_black_out: bool = False
    clue: str = ""  # for a GM, the key of the clue that it is
    ungiven: bool = False


def reports_of(seat: Seat) -> QuerySet[Report]:
    """Newest first by when this seat got them, which says nothing of when others did."""
    copies = Prefetch("copies", Copy.objects.select_related("giver"))
    reports = Report.objects.visible_to(seat).prefetch_related(copies)
    reports = reports.select_related("about__author", "about__character")
    if seat.is_gm:
        reports = reports.select_related("clue__scene", "clue__mission")
        return reports.filter(Report.on_file()).order_by("-stamp")
    # Not a join, which would have to be grouped by every column of the report and its dossier.
    own = Copy.objects.filter(report=OuterRef("pk"), reader=seat, archived=False)
    return reports.alias(got=Subquery(own.order_by("stamp").values("stamp")[:1])).order_by("-got")


def readings(reports: Iterable[Report], seat: Seat) -> list[Reading]:
    """A reading of each report that the seat may know of."""
    if seat.is_gm:
        players = seat.campaign.seats.players()
        return [_for_gm(each, seat, players) for each in reports]
    return [_for_player(each, seat) for each in reports]


def _for_player(report: Report, player: Seat) -> Reading:
    view = report.view(player)
    return Reading(view, view.text, copies=_copies(report, player))


def _for_gm(report: Report, gm: Seat, players: Iterable[Seat]) -> Reading:
    marked, view = report.passages_of("text").keys(), report.view(gm)
    clue = getattr(report, "clue", None)
    holdings = tuple(
        Holding(each.name, _copies(report, each), len(marked - report.cleared_for(each)))
        for each in players
    )
    return Reading(
        view,
        view.text,
        holdings=holdings,
        can_black_out=bool(marked and report.held),
        clue=clue.key if clue and not clue.gone else "",
        ungiven=bool(report.ungiven_clue),
    )


def _copies(report: Report, reader: Seat) -> tuple[Any, ...]:
    return tuple(each.view(reader) for each in report.held_by(reader))
