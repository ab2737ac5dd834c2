"""From a POST to the write path and back."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

from campaign.log.write import Write, unannounced
from campaign.models import Seat
from campaign.reading.pages import dialog
from campaign.web.htmx import is_htmx
from rules.refusal import Refusal

# Makes the change. It may return an address for the browser to go to, or an answer of its own.
Apply = Callable[[Write], object]


class Applied(HttpResponse):
    """Stands for the answer to a write until that is committed. `seated` then calls `finish`."""

    def __init__(self, write: Write, result: object) -> None:
        super().__init__()
        self.change = write
        self.location = result if isinstance(result, str) else ""
        self.own_answer = result if isinstance(result, HttpResponse) else None

    def finish(self, request: HttpRequest, seat: Seat) -> HttpResponse:
        self.change.announce(request.headers.get("Submission-Key", ""))
        return self.own_answer or done(request, seat, self.location)


def submit(request: HttpRequest, seat: Seat, apply: Apply) -> HttpResponse:
    """For a `seated` view to return. If `apply` refuses, all that it did is taken back."""
    with transaction.atomic(), unannounced(seat) as write:
        result = apply(write)
    return Applied(write, result)


def from_form(form: BaseForm, operation: Callable[..., object], *args: object) -> Apply:
    """For a form whose fields are named like the operation's last parameters."""
    return lambda write: operation(write, *args, **form.cleaned_data)


def form_dialog(
    request: HttpRequest,
    seat: Seat,
    form: BaseForm,
    apply: Apply,
    template: str = "form_dialog.html",
    **context: Any,
) -> HttpResponse:
    """Show a form or submit it. A refusal goes beside its field, and what was typed stays."""
    if form.is_valid():
        try:
            return submit(request, seat, apply)
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    return dialog(request, seat, template, {"form": form} | context, 422 if form.errors else 200)


def done(request: HttpRequest, seat: Seat, location: str) -> HttpResponse:
    """The answer has no content: the page's stream brings the change, as it does to any other."""
    if location or not is_htmx(request):
        return go_to(request, location or seat.campaign.get_absolute_url())
    return HttpResponse(headers={"Answer": "done"})


def go_to(request: HttpRequest, location: str) -> HttpResponse:
    if is_htmx(request):
        return HttpResponseClientRedirect(location)
    return HttpResponseRedirect(location)
