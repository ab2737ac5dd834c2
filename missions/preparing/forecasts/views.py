from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from campaign.web.submissions import submit
from missions.models import Force
from missions.preparing.forecasts.glances import refresh
from missions.preparing.forecasts.jobs import ask_for_forecast
from missions.preparing.forecasts.sides import AT_THE_TABLE


@require_POST
@gm_only
def forecast(request: HttpRequest, seat: Seat) -> HttpResponse:
    key, force = request.GET.get("against", AT_THE_TABLE), None
    if key != AT_THE_TABLE:
        force = find(Force, seat, key)
    return submit(request, seat, lambda write: ask_for_forecast(write, force))


@require_POST
@gm_only
def glance(request: HttpRequest, seat: Seat, force: str) -> HttpResponse:
    """The page sends this by itself, so a fight since removed is nothing to complain of."""
    if not Force.objects.filter(campaign=seat.campaign, key=force).exists():
        raise Http404
    found = Force.objects.visible_to(seat).filter(key=force).first()

    def apply(write: Write) -> None:
        if found:
            refresh(write, found)

    return submit(request, seat, apply)
