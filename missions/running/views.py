from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Job, Seat
from campaign.people.seats.access import find, gm_only, require_gm, seated
from campaign.reading.pages import page
from campaign.texts.links import LINK_TARGETS
from campaign.web.submissions import submit
from characters.models import Character
from missions.access import on_mission
from missions.models import BriefingStyle, Mission
from missions.models.missions import MISSION_PHASES
from missions.preparing.briefings.projections import briefing, desk, missions_of
from missions.running import operations
from missions.running.regions import mission_context
from rules.refusal import Refusal

BRIEFING_READS = (Mission, BriefingStyle, Job, Character, LINK_TARGETS)


@require_safe
@seated
def gm_screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    if "viewing_as" in vars(request):
        return redirect(seat.campaign)
    require_gm(seat)
    return page(request, seat, "running/gm_screen.html", {}, reads=())


@require_safe
@seated
def mission(request: HttpRequest, seat: Seat) -> HttpResponse:
    earlier = Mission.objects.visible_to(seat)
    earlier = earlier.exclude(key=seat.campaign.state.mission).order_by("-stamp")
    context = mission_context(seat) | {
        "desk": desk(seat.campaign) if seat.is_gm else None,
        "earlier": [each.view(seat) for each in earlier],
    }
    return page(request, seat, "running/mission.html", context, reads=BRIEFING_READS)


@require_safe
@seated
def past_mission(request: HttpRequest, seat: Seat, mission: str) -> HttpResponse:
    found = missions_of(seat.campaign).get(pk=find(Mission, seat, mission).pk)
    context = {"mission": briefing(found, seat)}
    return page(request, seat, "afterwards/past.html", context, reads=BRIEFING_READS)


@require_POST
@gm_only
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    generate = "blank" not in request.POST
    return submit(request, seat, lambda write: operations.start_mission(write, generate=generate))


@require_POST
@on_mission
def move_to(request: HttpRequest, seat: Seat) -> HttpResponse:
    phase = next((each for each in MISSION_PHASES if each == request.POST.get("phase")), None)
    if phase is None:
        raise Refusal("That is not a phase of a mission.")
    return submit(request, seat, lambda write: operations.move_to(write, phase))
