"""What the planner's page shows."""

from collections.abc import Mapping
from typing import Any

from campaign.log.cards import card, log_of
from campaign.models import Seat
from campaign.models.records import join_path
from characters.models import Character
from missions.current import deployed
from missions.models import Force, Mission, Plan
from missions.preparing.briefings.stored import Stored, rewritten
from missions.preparing.planner.forms import enemies
from missions.preparing.planner.plans import setting_of
from rules.planner.clock import MissionType, checks, time_of, war_phases
from rules.planner.forces import values_of


def board(seat: Seat, plan: Plan) -> dict[str, Any]:
    campaign, clock = seat.campaign, plan.now
    setting = setting_of(campaign, plan)
    values = values_of(setting.against.troops)
    forces = plan.mission.forces.filter(archived=False).order_by("sent", "-stamp")
    notes = log_of(seat).filter(subjects__contains=plan.key, stamp__gt=plan.stamp, undone=False)
    latest = notes.first()
    # One that has no attacks is never rolled for, but can be added to a force by hand.
    stock = {each.name: 0 for each in campaign.game.opponents()} | values
    shown = {each: _force(each, stock) for each in forces}
    new = [each for each in forces if latest and each.stamp > latest.stamp and not each.sent]
    agents = Character.objects.filter(campaign=campaign, key__in=plan.team)
    team_now = {each.key for each in deployed(campaign, plan.mission)}
    return {
        "plan": plan,
        "kind": setting.kind.label if setting.kind else _briefed_type(plan.mission),
        "inserted": setting.kind == MissionType.SPECIAL_ACTION_SQUAD,
        "holding": setting.kind == MissionType.HOLDING_ACTION and not clock.left,
        "phase": war_phases(campaign.game)[plan.phase],
        "enemy": plan.enemy and enemies(campaign).get(plan.enemy),
        "clock": clock,
        "time": time_of(clock.hour),
        "checks": [(each, time_of(each.due - clock.hour)) for each in checks(setting, clock)],
        "latest": latest and card(latest, seat),
        "forces": list(shown.values()),
        "fresh": [shown[each] for each in new if shown[each]["present"]],
        "team": [(each.name, join_path("team", each.key), plan.team[each.key]) for each in agents],
        "team_changed": bool(plan.team_value) and team_now != set(plan.team),
        "has_agents": bool(team_now),
        "values": values,
    }


def _briefed_type(mission: Mission) -> str:
    """What the briefing calls a mission that has no checks of its own, unless it was overruled."""
    fact = Stored.of(mission).fact("mission_type")
    return fact.text if fact and "kind" not in rewritten(mission) else ""


def _force(force: Force, values: Mapping[str, int]) -> dict[str, Any]:
    def row(name: str) -> dict[str, Any]:
        number, path = force.troops.get(name) or 0, join_path("troops", name)
        return {"name": name, "number": number, "value": values.get(name), "path": path}

    rows = [row(name) for name in dict.fromkeys([*values, *force.troops])]
    present = [each for each in rows if each["number"]]
    return {
        "force": force,
        "roster": ", ".join(f"{each['name']} × {each['number']}" for each in present),
        "value": sum(each["number"] * (each["value"] or 0) for each in rows),
        "present": present,
        "absent": [each for each in rows if each["value"] is not None and not each["number"]],
    }
