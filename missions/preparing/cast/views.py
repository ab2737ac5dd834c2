from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.reading.pages import page


@require_safe
@gm_only
def cast(request: HttpRequest, seat: Seat, mission: str) -> HttpResponse:
    return page(request, seat, "campaign.html", {})
