from django.http import HttpRequest, HttpResponse

from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.reading.pages import page
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, from_form
from missions.access import on_mission
from missions.current import under_way
from missions.models import BriefingStyle, Mission
from missions.preparing.briefings import operations
from missions.preparing.briefings.forms import StyleForm, TeamForm


def briefing_tab(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    found = Mission.objects.filter(campaign=seat.campaign, key=key).first()
    context = {"mission": found and found.view(seat)}
    return page(request, seat, "preparing/briefings/tab.html", context)


@gm_only
def style(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = StyleForm(posted(request), BriefingStyle.of(seat.campaign))
    apply = from_form(form, operations.choose_style)
    hint = "For every briefing of this campaign. A new tone rerolls the draft, locks and all."
    return form_dialog(
        request, seat, form, apply, title="Tone and subjects", button="Save", hint=hint
    )


@on_mission
def team(request: HttpRequest, seat: Seat) -> HttpResponse:
    mission = under_way(seat.campaign)
    form = TeamForm(posted(request), seat.campaign, mission)
    apply = from_form(form, operations.choose_team)
    hint = "A draft’s obstacles call on what these agents are good at."
    return form_dialog(request, seat, form, apply, title="The team", button="Send them", hint=hint)
