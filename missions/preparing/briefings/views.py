from functools import partial

from django.http import HttpRequest, HttpResponse

from campaign.models import Job, Seat
from campaign.people.seats.access import find, gm_only
from campaign.reading.pages import page
from campaign.texts.links import LINK_TARGETS
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, from_form
from characters.models import Character
from missions.access import with_mission
from missions.models import BriefingStyle, Mission
from missions.preparing.briefings import operations
from missions.preparing.briefings.forms import PersonForm, StyleForm, TeamForm
from missions.preparing.briefings.projections import briefing, desk, missions_of
from missions.preparing.briefings.stored import Stored
from missions.preparing.drafts.retelling import person_in, retell
from missions.running.regions import mission_context

READS = (Mission, BriefingStyle, Job, Character, LINK_TARGETS)


def briefing_tab(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The GM's page of a mission's briefing. With no key, it has only the shelf."""
    mission = missions_of(seat.campaign).filter(key=key).first()
    context = {"mission": briefing(mission, seat), "desk": desk(seat.campaign, mission)}
    if mission and key == seat.campaign.state.mission:
        context["phases"] = mission_context(seat)["phases"]
    return page(request, seat, "preparing/briefings/tab.html", context, reads=READS)


@gm_only
def style(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The query may name the mission whose draft is to follow the new style."""
    mission = find(Mission, seat, key) if (key := request.GET.get("mission")) else None
    form = StyleForm(posted(request), BriefingStyle.of(seat.campaign))
    apply = from_form(form, partial(operations.choose_style, mission=mission))
    hint = "For every mission that is written from now on."
    if mission and mission.facts and not Stored.of(mission).kept:
        hint += " A new tone rerolls this draft, locks and all, and no other."
    return form_dialog(
        request, seat, form, apply, title="Tone and subjects", button="Save", hint=hint
    )


@with_mission
def team(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    form = TeamForm(posted(request), seat.campaign, mission)
    apply = from_form(form, operations.choose_team, mission)
    hint = "A draft’s obstacles call on what these agents are good at."
    if mission.started is None:
        hint += " Any whose player is away when you run it stays behind."
    return form_dialog(request, seat, form, apply, title="The team", button="Send them", hint=hint)


@with_mission
def person(request: HttpRequest, seat: Seat, mission: Mission, role: str) -> HttpResponse:
    found = person_in(mission, role)
    form = PersonForm(posted(request), found)
    apply = from_form(form, retell, mission, role)
    hint = "The Tape, the scenes and the clues follow, and rerolls then keep this person."
    return form_dialog(request, seat, form, apply, title=found.full, button="Save", hint=hint)
