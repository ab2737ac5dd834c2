from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.models import Seat
from campaign.people.seats.access import gm_only, seated
from campaign.reading.pages import page
from campaign.texts.links import LINK_TARGETS
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, from_form
from missions.files.orders import operations
from missions.files.orders.forms import MessageForm, OrderForm
from missions.files.orders.projections import lines_of
from missions.models import Order


@require_safe
@seated
def orders(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"lines": lines_of(seat)}
    return page(request, seat, "files/orders/orders.html", context, reads=(Order, LINK_TARGETS))


@gm_only
def send_order(request: HttpRequest, seat: Seat, player: str) -> HttpResponse:
    to = get_object_or_404(seat.campaign.seats.players(), key=player)
    form = OrderForm(posted(request))
    apply = from_form(form, operations.send_order, to)
    return form_dialog(
        request, seat, form, apply, title=f"To {to}", button="Seal and send", waits=True
    )


@seated
def reply(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.is_gm:
        raise PermissionDenied("That is for a player.")
    form = MessageForm(posted(request))
    apply = from_form(form, operations.reply, seat)
    return form_dialog(
        request, seat, form, apply, title="To the GM", button="Seal and send", waits=True
    )
