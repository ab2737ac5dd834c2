from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign.log.cards import recent_cards
from campaign.models import Seat
from campaign.seats.access import seated
from campaign.web.forms import stamp_in
from campaign.web.pages import dialog, page
from characters.figures import known_to, load
from characters.models import Character
from characters.sheets.profiles import Profile, profile
from characters.sheets.regions import last_roll
from characters.sheets.timeline import timeline
from rules.figures import HONOURED


@require_safe
@seated
def sheet(request: HttpRequest, seat: Seat, character: str, tab: str) -> HttpResponse:
    who = _profile(seat, character, kept=tab in ("notes", "ratings"))
    cards = recent_cards(seat, few=True)
    context: dict[str, Any] = {
        "who": who,
        "tab": tab,
        "cards": cards,
        "last_roll": last_roll(cards, who.key),
    }
    if tab == "timeline":
        context["timeline"] = timeline(seat, who, stamp_in(request.GET, "before"))
    return page(request, seat, f"sheets/{tab}.html", context)


@require_safe
@seated
def wounds(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    """Every location, or the part of the body that the query names, each set with one tap."""
    who, part = _profile(seat, character, kept=False), request.GET.get("part", "")
    gauges = [each for each in who.gauges if part in ("", each.track.part)]
    if not gauges:
        raise Http404
    return dialog(request, seat, "sheets/wounds.html", {"who": who, "gauges": gauges})


@require_safe
@seated
def options(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    """All that is rare, behind one button."""
    return dialog(
        request, seat, "sheets/options.html", {"who": _profile(seat, character, kept=True)}
    )


@require_safe
@seated
def my_sheet(request: HttpRequest, seat: Seat, tab: str) -> HttpResponse:
    """The seat's first agent who is still alive, or the page that makes one."""
    if seat.is_gm:
        return redirect("gm_screen", seat.campaign.key)
    mine = Character.objects.filter(player=seat, archived=False)
    first = min(mine, key=lambda each: (each.status in HONOURED, not each.agent), default=None)
    if first is None:
        return redirect("new_agent", seat.campaign.key)
    return redirect(
        "ratings" if first.half_made and tab == "sheet" else tab, seat.campaign.key, first.key
    )


def _profile(seat: Seat, key: str, *, kept: bool) -> Profile:
    found = known_to(seat, load(seat.campaign, key=key, archived=False))
    if not found:
        raise Http404
    if kept and not found[0].kept_by(seat):
        raise PermissionDenied("That belongs to another seat.")
    return profile(found[0], seat)
