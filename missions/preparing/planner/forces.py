"""Sizing a force to a mission's Risk, as Rhand's referee does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaign.log.write import Draft, Write
from campaign.models import Change
from campaign.reading.audiences import GM
from missions.models import Force, Mission, Plan
from missions.preparing.entries import preparing
from missions.preparing.planner.fights import require_room
from missions.preparing.planner.plans import plan_for, run, setting_of
from rules.dice import Faces
from rules.planner.clock import MissionType
from rules.planner.forces import Muster, muster


def size_force(
    write: Write, mission: Mission, enemy: str, title: str = "", rolls: Sequence[Faces] = ()
) -> Force:
    """Rolls a force's size and, if no `enemy` is given, its kind."""
    plan = plan_for(mission)
    require_room(mission)
    draft = preparing(write, mission, "force.sized", plan, "")
    against = replace(setting_of(write.campaign, plan).against, enemy=enemy)
    title = title or f"Force {mission.forces.count() + 1}"
    force = enrol(draft, plan, run(draft, muster(against, title), rolls))
    draft.entry.headline = f"sized {force.title}"
    return force


def enrol(draft: Draft, plan: Plan, sized: Muster, hour: int | None = None) -> Force:
    """Later forces are of the same enemy, until the GM says otherwise."""
    if plan.enemy != sized.enemy:
        draft.set(plan, "enemy", sized.enemy)
    force = Force(mission=plan.mission, audience=GM, title=sized.title, hour=hour)
    force.troops, force.wanted = dict(sized.troops), round(sized.wanted)
    return draft.create(force)


def ready_the_fight(write: Write, **signal: Any) -> None:
    """Whatever makes a mission a Special Action Squad also gives it a force, if it has none."""
    causes = {
        change.record_key: draft
        for draft in write.drafts
        if not draft.entry.reverses
        for change in filter(_inserts_the_squad, draft.changes)
    }
    for key, draft in causes.items():
        plan = Plan.objects.get(campaign=write.campaign, mission__key=key)
        if Force.standing(plan.mission).exists():
            continue
        against = setting_of(write.campaign, plan).against
        if against.troops and against.team_value:  # otherwise the planner says what is missing
            enrol(draft, plan, run(draft, muster(against, "The fight under way")))


def _inserts_the_squad(change: Change) -> bool:
    of_kind = (change.record_type, change.path) == (Mission.type_name, "kind")
    return of_kind and change.after == MissionType.SPECIAL_ACTION_SQUAD
