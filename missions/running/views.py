from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Seat
from campaign.people.seats.access import gm_only, require_gm, seated
from campaign.reading.pages import page
from campaign.web.submissions import submit
from missions.access import on_mission
from missions.models.missions import MISSION_PHASES
from missions.running import operations
from rules.refusal import Refusal


@require_safe
@seated
def gm_screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    if "viewing_as" in vars(request):
        return redirect(seat.campaign)
    require_gm(seat)
    return page(request, seat, "running/gm_screen.html", {}, reads=())


@require_POST
@gm_only
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    return submit(request, seat, operations.start_mission)


@require_POST
@on_mission
def move_to(request: HttpRequest, seat: Seat) -> HttpResponse:
    phase = next((each for each in MISSION_PHASES if each == request.POST.get("phase")), None)
    if phase is None:
        raise Refusal("That is not a phase of a mission.")
    return submit(request, seat, lambda write: operations.move_to(write, phase))
