from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.reading.pages import page
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, from_form
from characters.figures import CHARACTERS
from missions.access import on_mission, with_mission
from missions.models import Force, Mission, Plan
from missions.preparing.planner import clock, forces, forms, plans
from missions.preparing.planner.board import board
from missions.preparing.shelf.projections import frame
from rules.house import row_named
from rules.planner.clock import checks
from rules.planner.forces import values_of


@require_safe
@with_mission
def opposition(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    context = frame(seat, mission) | board(seat, plans.plan_for(mission))
    reads = (Mission, Plan, Force, *CHARACTERS)
    return page(request, seat, "preparing/planner/tab.html", context, reads=reads)


@with_mission
def situation(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    form = forms.SituationForm(posted(request), seat.campaign, plans.plan_for(mission))
    apply = from_form(form, plans.set_up, mission)
    return form_dialog(request, seat, form, apply, title="The situation", button="Save")


@with_mission
def terrain(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    form = forms.TerrainForm(posted(request))
    apply = from_form(form, plans.roll_terrain, mission)
    return form_dialog(request, seat, form, apply, title="The terrain", button="Roll")


@with_mission
def size(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    plan = plans.plan_for(mission)
    form = forms.SizeForm(posted(request), seat.campaign, plan)
    apply = from_form(form, forces.size_force, mission)
    worth = sum(plans.values_of_team(seat.campaign, plan).values())
    hint = f"At Risk {mission.risk}, against a team worth {worth}."
    return form_dialog(request, seat, form, apply, title="Size a force", button="Roll", hint=hint)


@on_mission
def advance(request: HttpRequest, seat: Seat) -> HttpResponse:
    plan, form = plans.plan_of(seat.campaign), forms.AdvanceForm(posted(request))
    running = checks(plans.setting_of(seat.campaign, plan), plan.now)

    def apply(write: Write) -> None:
        clock.advance(write, form.hours(), form.cleaned_data["rolls"])

    hint = f"Checks, in order: {', '.join(each.label for each in running) or 'none'}."
    return form_dialog(request, seat, form, apply, title="The clock", button="Advance", hint=hint)


@on_mission
def hide(request: HttpRequest, seat: Seat) -> HttpResponse:
    level = plans.hunters_of(seat.campaign, plans.plan_of(seat.campaign)).espionage
    initial = {"level": level, "base_odds": seat.campaign.game.house.hunting.base_odds}
    form = forms.HideForm(posted(request), initial=initial)
    apply = from_form(form, clock.hide)
    hint = "The enemy searches once a day. The chance is Base Odds × the level, and 0 counts as 1."
    return form_dialog(request, seat, form, apply, title="The team hides", button="Hide", hint=hint)


@on_mission
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.LeaveForm(posted(request))
    apply = from_form(form, clock.leave_position)
    hint = "The hourly checks end. Each group that the team met has a 50% chance of pursuing."
    return form_dialog(request, seat, form, apply, title="Withdraw", button="Leave", hint=hint)


@gm_only
def troop(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, name = seat.campaign.game, request.GET.get("name", "")
    usual = values_of(game.troops()).get(name)
    if usual is None:
        raise Http404
    overruled = row_named(game.house.troop_values, name)
    form = forms.TroopForm(posted(request), initial={"value": overruled and overruled.value})
    apply = from_form(form, plans.overrule_troop, name)
    hint = f"Yours stands for every mission. Leave it empty for the game's own, which is {usual}."
    return form_dialog(request, seat, form, apply, title=name, button="Save", hint=hint)
