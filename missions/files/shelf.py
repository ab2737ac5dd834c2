"""The players' Files tab, and the GM's way between the pages of Files."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign.models import Seat
from campaign.people.seats.access import seated
from campaign.reading.pages import page
from campaign.reading.regions import Context, region
from characters.figures import known_to, played_by
from characters.models import Character
from missions.files.handouts.projections import HANDOUTS, handouts_of, shown_to
from missions.files.reports.projections import reports_of
from missions.files.reports.regions import REPORTS
from missions.models import Cover, Dossier, Heat
from missions.tradecraft.heat.projections import heat_in_use

NEWEST = 3  # reports, and handouts. More would push messages and notes off a phone's screen.


@require_safe
@seated
def files(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.is_gm:
        return redirect("dossiers", seat.campaign.key)
    reports = reports_of(seat)
    context = {
        "reports": [each.view(seat) for each in reports[:NEWEST]],
        "report_count": reports.count(),
        "handouts": handouts_of(seat, NEWEST),
        "handout_count": shown_to(seat).count(),
        "dossier_count": Dossier.objects.visible_to(seat).count(),
        "played": [each.view(seat) for each in known_to(seat, played_by(seat))],
        "cover_count": _covers(seat),
    }
    return page(
        request, seat, "files/shelf.html", context, reads=(*REPORTS, *HANDOUTS, Character, Cover)
    )


@region("files/sections.html", reads=(Cover, Character, Heat, *HANDOUTS))
def sections(seat: Seat, now: str) -> Context:
    """For a GM. `now` is the open page's route, which is listed even if it is not in use."""
    return {
        "route_now": now,
        "covers": now == "covers" or _covers(seat) > 0,
        "handouts": now == "handouts" or shown_to(seat).exists(),
        "heat": now == "heat" or heat_in_use(seat),
    }


def _covers(seat: Seat) -> int:
    return Cover.objects.visible_to(seat).filter(character__archived=False).count()
