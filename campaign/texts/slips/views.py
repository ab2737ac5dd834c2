from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import limits
from campaign.keys import KEY_LENGTH
from campaign.models import Seat
from campaign.people.seats.access import seated
from campaign.texts.slips import operations
from campaign.web.forms import cleaned
from campaign.web.submissions import submit


class SlipsForm(forms.Form):
    slips = forms.CharField(max_length=limits.SLIPS * (KEY_LENGTH + 1))  # keys, with spaces between


@require_POST
@seated
def put_away(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It names the slips that the page showed, so one that has come since stays."""
    keys = cleaned(SlipsForm(request.POST))["slips"].split()
    return submit(request, seat, lambda write: operations.put_away(write, keys))
