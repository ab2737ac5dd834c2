from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.models import Picture, Seat
from campaign.seats.access import find, record_type_named, seated


@require_safe
@seated
def picture(request: HttpRequest, seat: Seat, record_type: str, key: str) -> HttpResponse:
    """The picture of a record. Pages add its key as a query, so a new one has a new address."""
    holder = find(record_type_named(record_type), seat, key).seen_by(seat)
    shown = getattr(holder, "picture", "")
    if not shown:
        raise Http404
    webp = get_object_or_404(Picture, campaign=seat.campaign, key=shown).webp
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(bytes(webp), content_type="image/webp", headers=headers)
