from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.models import Seat
from campaign.pictures.forms import PictureField
from campaign.pictures.views import picture_dialog, picture_first
from campaign.seats.access import find_kept, seated
from characters.models import Character


class PortraitForm(forms.Form):
    picture = PictureField(longest_side=480)


@picture_first(PortraitForm)
@seated
def portrait(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    who = find_kept(Character, seat, character)
    return picture_dialog(request, seat, who, PortraitForm, "portrait")
