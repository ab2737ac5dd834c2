from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import seated
from campaign.reading.pages import dialog, fragment, page
from campaign.texts.links import LINK_TARGETS
from campaign.web.forms import cleaned, stamp_in
from campaign.web.htmx import is_htmx
from campaign.web.submissions import submit
from missions.files.messages import operations
from missions.files.messages.forms import GmMessageForm, MessageForm
from missions.files.messages.projections import every_line, line_with
from missions.models import Message
from rules.refusal import Refusal

READS = (Message, LINK_TARGETS)


@require_safe
@seated
def messages(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_gm:
        return redirect("line", seat.campaign.key, seat.key)
    return page(
        request, seat, "files/messages/lines.html", {"lines": every_line(seat)}, reads=READS
    )


@seated
def line(request: HttpRequest, seat: Seat, player: str) -> HttpResponse:
    """A dialog over whatever is open, so that nobody leaves play; or else a live page."""
    found = _player(seat, player)
    form_type = GmMessageForm if seat.is_gm else MessageForm
    if request.method == "POST":
        data = cleaned(form_type(request.POST))

        def send(write: Write) -> None:
            if seat.is_gm:
                operations.message_player(write, found, **data)
            else:
                operations.message_gm(write, **data)

        return submit(request, seat, send)

    before, place = stamp_in(request.GET, "before"), "dialog" if is_htmx(request) else "page"
    shown, form = line_with(found, seat, before), form_type(auto_id=f"{place}-%s")
    context = {"line": shown, "form": form, "past": before, "place": place, "route_now": "messages"}
    if "arrived" in request.GET:
        return fragment(request, seat, "files/messages/line.html#history", context)
    if place == "page":
        return page(request, seat, "files/messages/page.html", context, reads=READS)
    # On a phone the keyboard would cover what has yet to be read.
    form.fields["text"].widget.attrs["autofocus"] = seat.is_gm and not shown.unread
    return dialog(request, seat, "files/messages/dialog.html", context)


@require_POST
@seated
def mark_read(request: HttpRequest, seat: Seat, player: str) -> HttpResponse:
    """It names the newest message that the page showed, so one that has come since stays unread."""
    found, to = _player(seat, player), stamp_in(request.POST, "to")
    if to is None:
        raise Refusal("Say which messages were read.")
    return submit(request, seat, lambda write: operations.mark_read(write, found, to))


def _player(seat: Seat, key: str) -> Seat:
    """The seat whose line it is. To a player, no other line exists."""
    if not (seat.is_gm or key == seat.key):
        raise Http404
    return get_object_or_404(seat.campaign.seats, key=key)
