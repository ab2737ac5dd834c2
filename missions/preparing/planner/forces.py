"""A force, from the roll that sizes it to the fight that it walks into."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaign.log.write import Draft, Write
from campaign.models import Change
from campaign.reading.audiences import GM, TABLE
from characters.creation.operations import name_all
from characters.creation.records import create_opponents
from characters.models import Character
from characters.team import why_left_out
from missions.current import current_mission, deployed, under_way
from missions.models import Force, Mission, Plan
from missions.preparing.planner.plans import plan_of, run, setting_of
from missions.running.fights.operations import start_fight
from rules.dice import Faces
from rules.figures import Phase
from rules.planner.clock import MissionType
from rules.planner.forces import Muster, muster
from rules.refusal import Refusal


def size_force(write: Write, enemy: str, title: str = "", rolls: Sequence[Faces] = ()) -> Force:
    """Rolls a force's size and, if no `enemy` is given, its kind."""
    plan = plan_of(write.campaign)
    draft = write.entry("force.sized", plan, "")
    against = replace(setting_of(write.campaign, plan).against, enemy=enemy)
    force = enrol(draft, plan, run(draft, muster(against, title or _next_title(plan)), rolls))
    draft.entry.headline = f"sized {force.title}"
    return force


def add_force(write: Write) -> None:
    """An empty one, to be filled by hand."""
    plan = plan_of(write.campaign)
    force = Force(mission=plan.mission, audience=GM, title=_next_title(plan))
    write.entry("force.begun", plan, f"began {force.title} by hand").create(force)


def enrol(draft: Draft, plan: Plan, sized: Muster, hour: int | None = None) -> Force:
    """Later forces are of the same enemy, until the GM says otherwise."""
    if plan.enemy != sized.enemy:
        draft.set(plan, "enemy", sized.enemy)
    force = Force(mission=plan.mission, audience=GM, title=sized.title, hour=hour)
    force.troops, force.wanted = dict(sized.troops), round(sized.wanted)
    return draft.create(force)


def send_in(write: Write, force: Force) -> None:
    """Show its troops to the table, and start a fight with the team unless one is under way."""
    campaign, mission = write.campaign, under_way(write.campaign)
    force.refresh_from_db()
    if force.sent:
        raise Refusal("That force has already been sent in.")
    if not any(force.troops.values()):
        raise Refusal("That force has nobody in it.")
    draft = write.entry("opponents.added", write.author, "", audience=TABLE).untold()
    opponents: list[Character] = []
    for name, number in force.troops.items():
        if number:
            opponents += create_opponents(draft, campaign.game.opponent(name), number, shown=True)
    name_all(draft, "adds", opponents)
    draft.set(force, "sent", True)
    if campaign.state.phase in (Phase.TAPE, Phase.PREP_TIME):
        draft.set(campaign.state, "phase", Phase.MISSION_TIME.value)
    if not campaign.state.round:  # otherwise the new opponents join it as the write closes
        team = [each for each in deployed(campaign, mission) if not why_left_out(each)]
        start_fight(write, [each.key for each in (*team, *opponents)])


def ready_the_fight(write: Write, **signal: Any) -> None:
    """Whatever makes a mission a Special Action Squad also gives it a force, if it has none."""
    causes = [
        draft
        for draft in write.drafts
        if not draft.entry.reverses and any(map(_inserts_the_squad, draft.changes))
    ]
    mission = current_mission(write.campaign) if causes else None
    if mission is None or mission.forces.filter(archived=False):
        return
    against = setting_of(write.campaign, mission.plan).against
    if against.troops and against.team_value:  # otherwise the planner's page says what is missing
        enrol(causes[0], mission.plan, run(causes[0], muster(against, "The fight under way")))


def _inserts_the_squad(change: Change) -> bool:
    of_kind = (change.record_type, change.path) == (Mission.type_name, "kind")
    return of_kind and change.after == MissionType.SPECIAL_ACTION_SQUAD


def _next_title(plan: Plan) -> str:
    return f"Force {plan.mission.forces.count() + 1}"
