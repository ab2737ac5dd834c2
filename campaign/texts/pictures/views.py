from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.forms import Form, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.log.write import Write
from campaign.models import Picture, Record, Seat
from campaign.people.seats.access import View, find, own_seat, record_type_named, seated
from campaign.texts.pictures.operations import set_picture
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, submit


@require_safe
@seated
def picture(request: HttpRequest, seat: Seat, record_type: str, key: str) -> HttpResponse:
    """The picture of a record. Pages add its key as a query, so a new one has a new address."""
    holder = find(record_type_named(record_type), seat, key).view(seat)
    shown = getattr(holder, "picture", "")
    if not shown:
        raise Http404
    webp = get_object_or_404(Picture, campaign=seat.campaign, key=shown).webp
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(bytes(webp), content_type="image/webp", headers=headers)


def picture_first(form: type[Form]) -> Callable[[View], View]:
    """Goes above `seated`. Shrinking a photo can take seconds, so it is done before the lock."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
            if upload := request.FILES.get("picture"):
                own_seat(request, campaign)
                with suppress(ValidationError):  # the form will say so
                    form.base_fields["picture"].clean(upload)
            return view(request, campaign, **kwargs)

        return wrapper

    return decorate


def picture_dialog(
    request: HttpRequest, seat: Seat, holder: Record, form_type: type[Form], called: str
) -> HttpResponse:
    """Replaces a record's picture. Removing it is a button of its own."""

    def change(write: Write, webp: bytes | None) -> None:
        headline = f"has a new {called}" if webp else f"has no {called}"
        draft = write.entry("picture.changed", holder, headline, audience=holder.audience_of())
        set_picture(draft, holder, webp)
        draft.discard_if_empty()

    if "remove" in request.POST:
        return submit(request, seat, lambda write: change(write, None))
    form = form_type(posted(request), request.FILES or None)
    return form_dialog(
        request,
        seat,
        form,
        lambda write: change(write, form.cleaned_data["picture"]),
        "texts/pictures/dialog.html",
        title=f"{called.capitalize()} of {holder}",
        button="Save",
        removable=called if holder.read("picture") else "",
    )
