"""Views of the mission under way. Each address names it, so an old page cannot act on a new one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.models import Seat
from campaign.people.seats.access import View, gm_only
from campaign.web.htmx import is_htmx
from campaign.web.submissions import submit
from rules.refusal import Refusal


def on_mission(view: View) -> View:
    @gm_only
    @wraps(view)
    def wrapper(request: HttpRequest, seat: Seat, mission: str, **kwargs: Any) -> HttpResponseBase:
        if mission == seat.campaign.state.mission:
            return view(request, seat, **kwargs)
        if request.method == "POST" or is_htmx(request):
            raise Refusal("That was for a mission that is no longer under way.")
        return redirect("mission", seat.campaign.key)

    return wrapper


def button(operation: Callable[..., None], *fields: str) -> View:
    """The view of a button that needs no form. The operation gets these fields of the POST."""

    @require_POST
    @on_mission
    def press(request: HttpRequest, seat: Seat) -> HttpResponse:
        values = [request.POST.get(name, "") for name in fields]
        return submit(request, seat, lambda write: operation(write, *values))

    return press
