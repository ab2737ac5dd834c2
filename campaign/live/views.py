from django.db import connections
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_GET

from campaign.live.hub import Ticket, hub
from campaign.models import Seat
from campaign.seats.access import own_seat, seated
from campaign.seats.browsers import hold_on
from campaign.web.forms import stamp_in


@require_GET
@seated
def stream(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    own = own_seat(request, seat.campaign.key) if "viewing_as" in vars(request) else seat
    hold = hold_on(request, own)
    if hold is None:
        raise Http404
    ticket = Ticket(seat.pk, own.pk, hold.label, admitted=vars(request)["stamp"])
    # The request lasts as long as the page is open, and must not hold a connection so long.
    connections.close_all()
    return StreamingHttpResponse(
        hub.frames(ticket, stamp_in(request.GET, "since") or 0),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )
