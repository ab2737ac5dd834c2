from typing import Any

from django.dispatch import Signal
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign.models import Seat
from campaign.people.seats.access import seated
from campaign.reading.pages import dialog, page
from campaign.texts.links import LINK_TARGETS
from campaign.web.forms import stamp_in
from characters.figures import on_stage, played_by
from characters.sheets.profiles import profile
from characters.sheets.timeline import timeline
from rules.figures import HONOURED

LAST_OPENED = "backchannel_agent"  # a cookie, for a player who has several

# Sent with `request`, `seat` and `opponent`. A receiver may answer with a fuller page.
opponent_opened = Signal()


@require_safe
@seated
def sheet(request: HttpRequest, seat: Seat, character: str, tab: str) -> HttpResponse:
    found = on_stage(seat, character, kept=tab in ("notes", "ratings"))
    if tab == "sheet" and not found.agent and found.player_id != seat.pk:
        for _, fuller in opponent_opened.send(None, request=request, seat=seat, opponent=found):
            if isinstance(fuller, HttpResponse):
                return fuller
    context: dict[str, Any] = {"who": profile(found, seat), "tab": tab}
    if tab == "notes" and not seat.is_gm:
        context["route_now"] = "files"  # where a player finds them
    if tab == "timeline":
        context["timeline"] = timeline(seat, context["who"], stamp_in(request.GET, "before"))
        return page(request, seat, "sheets/timeline.html", context)
    reads = (found.version_name, LINK_TARGETS)
    response = page(request, seat, f"sheets/{tab}.html", context, reads=reads)
    # A page that is being left may still ask, by HEAD, why its stream has closed.
    if found.player_id == seat.pk and request.method == "GET":
        path = seat.campaign.get_absolute_url()
        response.set_cookie(LAST_OPENED, found.key, path=path, httponly=True, samesite="Lax")
    return response


@require_safe
@seated
def wounds(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    """Every location, or the part of the body that the query names, each set with one tap."""
    who, part = profile(on_stage(seat, character, kept=False), seat), request.GET.get("part", "")
    gauges = [each for each in who.gauges if part in ("", each.track.part)]
    if not gauges:
        raise Http404
    return dialog(request, seat, "sheets/wounds.html", {"who": who, "gauges": gauges})


@require_safe
@seated
def options(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    """The dialog of a sheet's rarely used actions."""
    who = profile(on_stage(seat, character, kept=True), seat)
    return dialog(request, seat, "sheets/options.html", {"who": who})


@require_safe
@seated
def my_sheet(request: HttpRequest, seat: Seat, tab: str) -> HttpResponse:
    """The living agent that this browser last opened, or another, or the page that makes one."""
    if seat.is_gm:
        return redirect("gm_screen", seat.campaign.key)
    last = request.COOKIES.get(LAST_OPENED)
    first = min(
        played_by(seat),
        key=lambda each: (each.status in HONOURED, each.key != last, not each.agent),
        default=None,
    )
    if first is None:
        return redirect("new_agent", seat.campaign.key)
    return redirect(
        "ratings" if first.half_made and tab == "sheet" else tab, seat.campaign.key, first.key
    )
