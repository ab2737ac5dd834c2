from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find_kept, seated
from campaign.texts.pictures.forms import PortraitField
from campaign.texts.pictures.operations import set_portrait
from campaign.texts.pictures.views import picture_first
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, submit
from characters.models import Character


class PortraitForm(forms.Form):
    picture = PortraitField()


@picture_first(PortraitForm)
@seated
def portrait(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    """Replaces the portrait. Removing it is a button of its own."""
    who = find_kept(Character, seat, character)

    def change(write: Write, webp: bytes | None) -> None:
        headline = "has a new portrait" if webp else "has no portrait"
        draft = write.entry("picture.changed", who, headline, audience=who.audience_of())
        set_portrait(draft, who, webp)
        draft.discard_if_empty()

    if "remove" in request.POST:
        return submit(request, seat, lambda write: change(write, None))
    form = PortraitForm(posted(request), request.FILES or None)
    return form_dialog(
        request,
        seat,
        form,
        lambda write: change(write, form.cleaned_data["picture"][0].webp),
        "sheets/portrait.html",
        title=f"Portrait of {who}",
        button="Save",
        removable=bool(who.picture),
    )
