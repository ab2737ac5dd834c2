from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from campaign.reading.audiences import TABLE
from campaign.web.forms import cleaned, posted, step_in
from campaign.web.submissions import form_dialog, submit
from missions.models import Clock, Mission
from missions.running.clocks import operations
from missions.running.clocks.forms import ClockForm, LineForm
from missions.running.clocks.lines import read_clock


@require_POST
@gm_only
def add(request: HttpRequest, seat: Seat, mission: str = "") -> HttpResponse:
    owner = find(Mission, seat, mission) if mission else None
    data = cleaned(LineForm(request.POST))
    name, segments, note = read_clock(data["line"])

    def apply(write: Write) -> None:
        operations.add_clock(write, name, segments, owner, data["to"] == TABLE, note)

    return submit(request, seat, apply)


@require_POST
@gm_only
def tick(request: HttpRequest, seat: Seat, clock: str) -> HttpResponse:
    found, by = _clock(seat, clock), step_in(request.POST)
    return submit(request, seat, lambda write: operations.tick(write, found, by))


@gm_only
def amend(request: HttpRequest, seat: Seat, clock: str) -> HttpResponse:
    found = _clock(seat, clock)
    form = ClockForm(posted(request), found)

    def apply(write: Write) -> None:
        operations.amend_clock(write, found, **form.values())

    template = "running/clocks/clock.html"
    return form_dialog(request, seat, form, apply, template, clock=found.view(seat))


def _clock(seat: Seat, key: str) -> Clock:
    clock = find(Clock, seat, key)
    if clock.mission and clock.mission.archived:
        raise Http404
    return clock
