from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import gm_only, seated
from campaign.reading.pages import dialog
from campaign.web.submissions import submit
from missions.access import with_mission
from missions.current import current_mission
from missions.models import Mission
from missions.preparing.briefings.views import briefing_tab
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import put_aside, run_mission


@require_safe
@seated
def shelf(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """It opens at the running mission, if there is one."""
    if not seat.is_gm:
        return redirect("mission", seat.campaign.key)
    return briefing_tab(request, seat, seat.campaign.state.mission)


@require_POST
@gm_only
def prepare(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A blank one opens at its scenes, as its briefing would be a page of empty boxes."""
    blank = "blank" in request.POST

    def apply(write: Write) -> str:
        mission = prepare_mission(write, generate=not blank, scenes="only" not in request.POST)
        return reverse("scenes" if blank else "shelved", args=[seat.campaign.key, mission.key])

    return submit(request, seat, apply)


@require_POST
@with_mission
def run(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    """While another is running, the GM must first agree to put that very one aside."""
    other = None if mission.running else current_mission(seat.campaign)
    leave = "leave" in request.POST  # for the GM screen
    if other and mission.ended is None and request.POST.get("instead_of") != other.key:
        context = {"mission": mission.view(seat), "other": other.view(seat), "leave": leave}
        return dialog(request, seat, "preparing/shelf/instead.html", context)

    def apply(write: Write) -> str:
        if other:
            put_aside(write)
        run_mission(write, mission)
        return reverse("gm_screen", args=[seat.campaign.key]) if leave else ""

    return submit(request, seat, apply)
