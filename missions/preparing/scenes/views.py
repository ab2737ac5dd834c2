from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from campaign.reading.pages import page
from campaign.web.submissions import submit
from missions.models import Mission
from missions.preparing.scenes import operations


@require_safe
@gm_only
def scenes(request: HttpRequest, seat: Seat, mission: str, scene: str = "") -> HttpResponse:
    return page(request, seat, "campaign.html", {})


@require_POST
@gm_only
def add(request: HttpRequest, seat: Seat, mission: str) -> HttpResponse:
    found, name = find(Mission, seat, mission), request.POST.get("name", "")
    return submit(request, seat, lambda write: operations.add_scene(write, found, name))
