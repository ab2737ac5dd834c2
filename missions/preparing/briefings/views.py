from django.http import HttpRequest, HttpResponse

from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog
from missions.access import on_mission
from missions.current import under_way
from missions.models import BriefingStyle
from missions.preparing.briefings import operations
from missions.preparing.briefings.forms import StyleForm, TeamForm


@gm_only
def style(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = StyleForm(posted(request), BriefingStyle.of(seat.campaign))
    return form_dialog(
        request,
        seat,
        form,
        lambda write: operations.choose_style(write, **form.cleaned_data),
        title="Tone and subjects",
        button="Save",
        hint="For every briefing of this campaign. A new tone rerolls the draft, locks and all.",
    )


@on_mission
def team(request: HttpRequest, seat: Seat) -> HttpResponse:
    mission = under_way(seat.campaign)
    form = TeamForm(posted(request), seat.campaign, mission)
    return form_dialog(
        request,
        seat,
        form,
        lambda w: operations.choose_team(w, form.cleaned_data["team"], form.cleaned_data["leader"]),
        title="The team",
        button="Send them",
        hint="A draft’s obstacles call on what these agents are good at.",
    )
