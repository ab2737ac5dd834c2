"""A seat's devices: each player has their own list, and a GM everyone's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats import signing_out
from campaign.people.seats.access import gm_only, require_gm, seated
from campaign.people.seats.browsers import caller_of, hold_on
from campaign.people.seats.devices import devices_of
from campaign.reading.pages import dialog
from campaign.reading.surroundings import SeatView
from campaign.web import addresses
from campaign.web.submissions import submit


@require_safe
@seated
def devices(request: HttpRequest, seat: Seat, other: str) -> HttpResponse:
    return _listing(request, seat, _chosen(seat, other))


@require_POST
@seated
def sign_out_device(request: HttpRequest, seat: Seat, other: str, device: str) -> HttpResponse:
    chosen = _chosen(seat, other)

    def apply(write: Write) -> HttpResponse | str:
        signing_out.sign_out_device(write, chosen, device)
        if hold_on(request, seat) is None:
            return reverse("campaigns")
        return _listing(request, seat, chosen, just_signed_out=True)

    return submit(request, seat, apply)


@require_POST
@gm_only
def lost_phone(request: HttpRequest, seat: Seat, other: str) -> HttpResponse:
    chosen = _chosen(seat, other)

    def apply(write: Write) -> HttpResponse:
        shut = signing_out.lose_phone(write, chosen, caller_of(request))
        context = {
            "other": SeatView.of(chosen),
            "shut": shut,
            "link": addresses.share(request, shut.link),
        }
        return dialog(request, seat, "people/seats/lost_phone.html", context)

    return submit(request, seat, apply)


def _chosen(seat: Seat, key: str) -> Seat:
    if key != seat.key:
        require_gm(seat)
    return get_object_or_404(seat.campaign.seats.at_the_table(), key=key)


def _listing(
    request: HttpRequest, seat: Seat, chosen: Seat, *, just_signed_out: bool = False
) -> HttpResponse:
    context = {
        "other": SeatView.of(chosen),
        "account": chosen.user.get_username() if chosen.user else "",
        "devices": devices_of(chosen, caller_of(request)),
        "guarded": chosen.guarded_from(seat),
        "just_signed_out": just_signed_out,
    }
    return dialog(request, seat, "people/seats/devices.html", context)
