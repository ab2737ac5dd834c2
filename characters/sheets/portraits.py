from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.models import Seat
from campaign.people.seats.access import find_kept, seated
from campaign.texts.pictures.forms import PictureField
from campaign.texts.pictures.views import picture_dialog, picture_first
from characters.models import Character


class PortraitForm(forms.Form):
    picture = PictureField(longest_side=480)


@picture_first(PortraitForm)
@seated
def portrait(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    who = find_kept(Character, seat, character)
    return picture_dialog(request, seat, who, PortraitForm, "portrait")
