from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from campaign.reading.pages import page
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, from_form, submit
from missions.access import on_mission
from missions.current import current_mission
from missions.models import Force
from missions.preparing.planner import clock, forces, forms, plans
from missions.preparing.planner.board import board
from rules.house import row_named
from rules.planner.clock import checks
from rules.planner.forces import values_of

_HUNT = "The chance is Base Odds × the level, and level 0 counts as 1."


@require_safe
@gm_only
def planner(request: HttpRequest, seat: Seat) -> HttpResponse:
    mission = current_mission(seat.campaign)
    return page(
        request, seat, "preparing/planner/page.html", board(seat, mission.plan) if mission else {}
    )


@on_mission
def situation(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.SituationForm(posted(request), seat.campaign, plans.plan_of(seat.campaign))
    apply = from_form(form, plans.set_up)
    return form_dialog(request, seat, form, apply, title="The situation", button="Save")


@on_mission
def terrain(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.TerrainForm(posted(request))
    apply = from_form(form, plans.roll_terrain)
    return form_dialog(request, seat, form, apply, title="The terrain", button="Roll")


@on_mission
def size(request: HttpRequest, seat: Seat) -> HttpResponse:
    plan = plans.plan_of(seat.campaign)
    form = forms.SizeForm(posted(request), seat.campaign, plan)
    apply = from_form(form, forces.size_force)
    hint = f"At Risk {plan.mission.risk}, against a team worth {plan.team_value}."
    return form_dialog(request, seat, form, apply, title="Size a force", button="Roll", hint=hint)


@require_POST
@on_mission
def send_in(request: HttpRequest, seat: Seat, force: str) -> HttpResponse:
    found = find(Force, seat, force)

    def apply(write: Write) -> str:
        forces.send_in(write, found)
        return reverse("gm_screen", args=[seat.campaign.key], fragment="fight")

    return submit(request, seat, apply)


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
    form = forms.HideForm(posted(request), initial=_hunters(seat, "espionage"))
    apply = from_form(form, clock.hide)
    hint = f"The enemy searches once a day. {_HUNT}"
    return form_dialog(request, seat, form, apply, title="The team hides", button="Hide", hint=hint)


@on_mission
def chase(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.ChaseForm(posted(request), initial=_hunters(seat, "spotting"))
    apply = from_form(form, clock.chase)
    hint = f"The team is seen or running. Is it caught? {_HUNT}"
    return form_dialog(request, seat, form, apply, title="Pursuit", button="Roll", hint=hint)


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


def _hunters(seat: Seat, skill: str) -> dict[str, int]:
    """The numbers of the plan's enemy or, if it is not one kind, of any stock opponent."""
    game, enemy = seat.campaign.game, plans.plan_of(seat.campaign).enemy
    hunters = next((each for each in game.troops() if each.name == enemy), game.house.hunting)
    return {"level": getattr(hunters, skill), "base_odds": game.house.hunting.base_odds}
