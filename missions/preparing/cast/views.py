"""The Cast tab."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Seat
from campaign.reading.pages import page
from campaign.web.forms import cleaned
from campaign.web.submissions import submit
from missions.access import with_mission
from missions.files.people.views import stranger_dialog
from missions.models import Mission
from missions.preparing.cast import operations
from missions.preparing.cast.forms import FilingForm
from missions.preparing.cast.projections import cast_tab
from missions.preparing.scenes.forms import LinesForm
from missions.preparing.shelf.projections import frame


@require_safe
@with_mission
def cast(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    context = frame(seat, mission) | cast_tab(mission, seat)
    return page(request, seat, "preparing/cast/tab.html", context)


@require_POST
@with_mission
def add(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    typed = cleaned(LinesForm(request.POST))["name"]
    return submit(request, seat, lambda write: operations.add_to_cast(write, mission, typed))


@require_POST
@with_mission
def file(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    data = cleaned(FilingForm(request.POST))
    return submit(request, seat, lambda write: operations.file_member(write, mission, **data))


@with_mission
def invent(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    return stranger_dialog(
        request,
        seat,
        lambda write, *traits, met: operations.cast_stranger(write, mission, *traits, met=met),
        mission,
    )
