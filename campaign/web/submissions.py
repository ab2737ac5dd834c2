"""From a POST to the write path and back, applying each submission once."""

import re
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

from campaign import limits
from campaign.keys import SECOND, new_token, now
from campaign.log.write import Write, writing
from campaign.models import Receipt, Seat
from campaign.prepared import prepared
from campaign.web.pages import dialog
from rules.refusal import Refusal

# Makes the change. If it returns a string, the browser goes to that address next.
Apply = Callable[[Write], object]


class TooFast(Refusal):
    def __init__(self) -> None:
        super().__init__(f"A seat can make {limits.WRITES_A_SECOND} changes a second. Try again.")


def submit(request: HttpRequest, seat: Seat, apply: Apply) -> HttpResponse:
    key = request.headers.get("Submission-Key") or new_token()
    if not re.fullmatch(r"[\w-]{8,64}", key, re.ASCII):
        raise Refusal("The submission key must be 8 to 64 letters or digits.")
    with writing(seat) as write:
        recent = _receipts(seat=seat.pk, key=key, since=now() - SECOND, until=now())
        receipt = next((each for each in recent if each.key == key), None)
        repeated = receipt is not None
        if receipt is None:
            if len(recent) >= limits.WRITES_A_SECOND:
                raise TooFast
            result = apply(write)
            receipt = Receipt.objects.create(
                campaign=write.campaign,
                seat=seat,
                key=key,
                stamp=now(),
                location=result if isinstance(result, str) else "",
            )
    if receipt.location or "HX-Request" not in request.headers:
        return go_to(request, receipt.location or seat.campaign.get_absolute_url())
    # The stream brings the same regions, but the one who acted should not depend on it.
    message = write.message
    headers = {"Regions-Stamp": str(message.stamp)} | ({"Already-Applied": "1"} if repeated else {})
    return HttpResponse(message.by_seat().get(seat.pk, ""), headers=headers)


@prepared
def _receipts(seat: int, key: str, since: int, until: int) -> QuerySet[Receipt]:
    """A union, since with OR neither index would be used."""
    mine = Receipt.objects.filter(seat=seat)
    return mine.filter(key=key).union(mine.filter(stamp__gte=since, stamp__lte=until))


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


def go_to(request: HttpRequest, location: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(location)
    return HttpResponseRedirect(location)
