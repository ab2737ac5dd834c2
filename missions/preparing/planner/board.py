"""What the planner shows of a mission: its situation, its Combat Values and its clock."""

from typing import Any

from campaign.log.cards import Card, card
from campaign.models import Entry, Seat
from campaign.models.records import join_path
from characters.models import Character
from missions.current import deployed
from missions.models import Mission, Plan
from missions.preparing.briefings.stored import Stored, rewritten
from missions.preparing.planner.forms import enemies
from missions.preparing.planner.plans import hunters_of, setting_of, values_of_team
from rules.planner.clock import MissionType, checks, time_of, war_phases
from rules.planner.forces import values_of
from rules.planner.rolls import action_chance


def board(seat: Seat, plan: Plan) -> dict[str, Any]:
    campaign, mission = seat.campaign, plan.mission
    setting, team = setting_of(campaign, plan), values_of_team(campaign, plan)
    agents = Character.objects.filter(campaign=campaign, key__in=team)
    team_now = {each.key for each in deployed(campaign, mission)}
    running = mission.key == campaign.state.mission
    return {
        "plan": plan.view(seat),
        "kind": setting.kind.label if setting.kind else _briefed_type(mission),
        "inserted": setting.kind == MissionType.SPECIAL_ACTION_SQUAD,
        "phase": war_phases(campaign.game)[plan.phase],
        "enemy": plan.enemy and enemies(campaign).get(plan.enemy),
        "hours": running and clock_of(seat, plan),
        "latest": None if running else _latest(seat, plan),  # the clock shows its own
        "team": [(each.name, join_path("team", each.key), team[each.key]) for each in agents],
        "team_value": sum(team.values()),
        "team_changed": any(team.values()) and team_now != set(team),
        "has_agents": bool(team_now),
        "values": values_of(setting.against.troops),
    }


def clock_of(seat: Seat, plan: Plan) -> dict[str, Any]:
    """For `preparing/planner/clock.html`."""
    setting, clock = setting_of(seat.campaign, plan), plan.now
    odds, hunters = seat.campaign.game.house.hunting.base_odds, hunters_of(seat.campaign, plan)
    return {
        "clock": clock,
        "time": time_of(clock.hour),
        "holding": setting.kind == MissionType.HOLDING_ACTION and not clock.left,
        "checks": [(each, time_of(each.due - clock.hour)) for each in checks(setting, clock)],
        "caught": action_chance(odds, hunters.spotting),  # sets the gap that a pursuit starts at
        "latest": _latest(seat, plan),
    }


def _latest(seat: Seat, plan: Plan) -> Card | None:
    """The planner's last step. For a mission that is not running, the log does not show it."""
    entries = Entry.objects.visible_to(seat).filter(stamp__gt=plan.stamp, undone=False)
    entry = entries.filter(subjects__contains=plan.key).order_by("-stamp").first()
    return card(entry, seat) if entry else None


def _briefed_type(mission: Mission) -> str:
    """What the briefing calls a mission that has no checks of its own, unless it was overruled."""
    fact = Stored.of(mission).fact("mission_type")
    return fact.text if fact and "kind" not in rewritten(mission) else ""
