from django.db import connections
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_GET

from campaign.live.hub import hub
from campaign.models import Seat
from campaign.seats.access import seated
from campaign.web.forms import stamp_in


@require_GET
@seated
def stream(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    # The request lasts as long as the page is open, and must not hold a connection so long.
    connections.close_all()
    return StreamingHttpResponse(
        hub.frames(seat.pk, stamp_in(request.GET, "since") or 0, vars(request)["stamp"]),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )
