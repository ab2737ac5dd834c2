"""The pages and dialogs of pictures, and the images themselves."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaign.log.values import edits
from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, find_kept, gm_only, seated
from campaign.reading.audiences import GM, TABLE
from campaign.reading.pages import page
from campaign.reading.surroundings import Address
from campaign.texts.pictures.images import COPIES
from campaign.texts.pictures.views import image_response, picture_first
from campaign.web.forms import cleaned, posted
from campaign.web.pagers import paginate
from campaign.web.submissions import form_dialog, from_form, submit
from missions.files.handouts import forms, operations, pins
from missions.files.handouts.projections import (
    HANDOUTS,
    address_of,
    as_handouts,
    shown_to,
    viewer_page,
)
from missions.models import Attachment, Pin
from missions.models.attachments import Holder, is_prepared

PAGE = 40


def _find(seat: Seat, key: str, *, kept: bool = False) -> Attachment:
    """As `find` does, but without working out who else sees it."""
    found = get_object_or_404(Attachment, campaign=seat.campaign_id, key=key, archived=False)
    found.campaign = found.holder.campaign = seat.campaign
    if (found.holder_removed and found.shown_audience == GM) or not found.seen_by(seat):
        raise Http404
    if kept and not found.kept_by(seat):
        raise PermissionDenied("That belongs to another seat.")
    return found


@require_safe
@seated
def handouts(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown, pager = paginate(request.GET, "page", shown_to(seat), PAGE)
    context = {"handouts": as_handouts(shown, seat), "pager": pager}
    return page(request, seat, "files/handouts/list.html", context, reads=HANDOUTS)


@require_safe
@seated
def handout(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    context = viewer_page(_find(seat, key), seat)
    return page(request, seat, "files/handouts/viewer.html", context, reads=(*HANDOUTS, Pin))


@require_safe
@seated
def image(request: HttpRequest, seat: Seat, key: str, size: str) -> HttpResponse:
    if size not in ("whole", *COPIES):
        raise Http404
    return image_response(_find(seat, key).picture, size)


@picture_first(forms.AddingForm)
@seated
def add(request: HttpRequest, seat: Seat, model: type[Holder], key: str) -> HttpResponse:
    holder = find_kept(model, seat, key)
    form = forms.AddingForm(seat, posted(request), request.FILES or None, holder=holder)
    apply = from_form(form, operations.add_pictures, holder)
    title = f"Pictures for {operations.name_of(holder)}"
    hint = "Players see nothing of them until you show them." if is_prepared(holder) else ""
    return form_dialog(request, seat, form, apply, title=title, button="Add", hint=hint)


@seated
def amend(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    found = _find(seat, key, kept=True)
    form = forms.AmendForm(seat, posted(request), found)
    page_part = f"#page={found.page}" if found.page else ""
    return form_dialog(
        request,
        seat,
        form,
        lambda write: operations.amend(write, found, form.cleaned_data),
        "files/handouts/amend.html",
        title=found.subject,
        button="Save",
        key=key,
        embed=f"![[{found.name}{page_part}]]" if found.name else "",
        is_handout=seat.is_gm and found.showings.filter(archived=False).exists(),
    )


@require_POST
@seated
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    found = _find(seat, key, kept=True)

    def apply(write: Write) -> str:
        edits.remove(write, found)
        return address_of(found, seat)

    return submit(request, seat, apply)


@gm_only
def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    found = _find(seat, key)
    form = forms.ShowingForm(seat, posted(request), found)
    hint = "It opens on their phones, and stays in their Files. They are not told who else sees it."
    apply = from_form(form, operations.show, found)
    return form_dialog(request, seat, form, apply, title=found.subject, button="Show it", hint=hint)


@require_POST
@gm_only
def take_back(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    found = _find(seat, key)
    return submit(request, seat, lambda write: operations.take_back(write, found))


@seated
def place_pin(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = forms.NewPinForm(seat, posted(request), request.GET)
    apply = from_form(form, pins.place_pin, _find(seat, key))
    # A draft is kept under the form's address, so that leaves out the spot.
    address = replace(Address.of(request), in_full=request.path)
    return form_dialog(
        request, seat, form, apply, title="New pin", button="Pin it", address=address
    )


@seated
def amend_pin(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    pin = find_kept(Pin, seat, key)
    form = forms.AmendPinForm(seat, posted(request), pin)

    def apply(write: Write) -> None:
        values = {name: form.cleaned_data[name] for name in form.changed_data}
        audience = values.pop("audience", None)
        pins.amend_pin(write, pin, values)
        if audience:
            pins.reveal_pin(write, pin, audience)

    template = "files/handouts/pin.html"
    return form_dialog(
        request, seat, form, apply, template, title=pin.label, button="Save", key=key
    )


@require_POST
@seated
def move_pin(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    pin, spot = find_kept(Pin, seat, key), cleaned(forms.SpotForm(request.GET))
    return submit(request, seat, lambda write: pins.amend_pin(write, pin, spot))


@require_POST
@gm_only
def reveal_pin(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    pin = find(Pin, seat, key)
    return submit(request, seat, lambda write: pins.reveal_pin(write, pin, TABLE))
