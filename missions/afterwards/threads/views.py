from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, find_kept, gm_only, seated
from campaign.reading.audiences import TABLE
from campaign.reading.pages import page
from campaign.web.forms import cleaned, posted
from campaign.web.submissions import form_dialog, from_form, submit
from missions.afterwards.threads import operations
from missions.afterwards.threads.forms import ClosingForm, QuestionForm, ShowingForm
from missions.afterwards.threads.projections import threads_for
from missions.models import Thread


@require_safe
@seated
def threads(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"closed": threads_for(seat, closed=True)}
    return page(request, seat, "afterwards/threads/page.html", context, reads=(Thread,))


@require_POST
@seated
def add(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = cleaned(QuestionForm(request.POST))

    def apply(write: Write) -> None:
        operations.add_thread(write, data["question"], data["to"] == TABLE)

    return submit(request, seat, apply)


@seated
def thread(request: HttpRequest, seat: Seat, thread: str) -> HttpResponse:
    """Its dialog, whose own form closes it."""
    found, form = find_kept(Thread, seat, thread), ClosingForm(posted(request))
    apply = from_form(form, operations.close_thread, found)
    template = "afterwards/threads/thread.html"
    return form_dialog(request, seat, form, apply, template, thread=found.view(seat))


@require_POST
@seated
def reopen(request: HttpRequest, seat: Seat, thread: str) -> HttpResponse:
    found = find_kept(Thread, seat, thread)
    return submit(request, seat, lambda write: operations.reopen_thread(write, found))


@require_POST
@gm_only
def show(request: HttpRequest, seat: Seat, thread: str) -> HttpResponse:
    found, shown = find(Thread, seat, thread), cleaned(ShowingForm(request.POST))["to"] == TABLE
    return submit(request, seat, lambda write: operations.show_thread(write, found, shown))
