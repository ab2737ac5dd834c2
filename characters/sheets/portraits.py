from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.log.write import Write
from campaign.models import Seat
from campaign.pictures.forms import PictureField
from campaign.pictures.operations import set_picture
from campaign.seats.access import find_kept, seated
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog
from characters.models import Character


class PortraitForm(forms.Form):
    picture = PictureField(longest_side=480, required=False, help_text="With none, it is removed.")


@seated
def portrait(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    who, form = (
        find_kept(Character, seat, character),
        PortraitForm(posted(request), request.FILES or None),
    )

    def apply(write: Write) -> None:
        webp = form.cleaned_data["picture"]
        headline = "has a new portrait" if webp else "has no portrait"
        set_picture(write.entry(who.name, headline, audience=who.audience_of()), who, webp)

    return form_dialog(request, seat, form, apply, title=f"Portrait of {who}", button="Save")
