"""A mission's plan: the team's worth, the ground, and how the rules are to read them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from campaign.house.operations import remove_row, save_row
from campaign.log.roller import SOURCE
from campaign.log.write import Draft, Write
from campaign.models import Campaign
from campaign.models.records import join_path
from campaign.reading.audiences import GM
from characters.figures import figure
from missions.current import deployed, under_way
from missions.models import Mission, Plan
from rules.dice import Faces
from rules.house import row_named
from rules.planner.clock import Setting, WarPhase
from rules.planner.forces import Opposition, troops_of
from rules.planner.rolls import look_up, play_through
from rules.procedure import Steps

T = TypeVar("T")


def open_plan(draft: Draft, mission: Mission) -> None:
    """The team's Combat Value is frozen here, as the mission starts."""
    team = count(draft.write.campaign, mission)
    draft.untold().create(Plan(mission=mission, audience=GM, team=team))


def count(campaign: Campaign, mission: Mission) -> dict[str, int]:
    agents = deployed(campaign, mission)
    return {each.key: campaign.game.combat_value(figure(each)) for each in agents}


def count_again(write: Write) -> None:
    plan = plan_of(write.campaign)
    team = count(write.campaign, plan.mission)
    draft = write.entry("plan.counted", plan, f"the team is worth {sum(team.values())}")
    for key in plan.team | team:
        draft.set(plan, join_path("team", key), team.get(key))


def set_up(write: Write, **chosen: Any) -> None:
    plan = plan_of(write.campaign)
    draft = write.entry("plan.changed", plan, "the situation is changed")
    for field in ("kind", "risk", "terrain"):
        draft.set(plan.mission, field, chosen[field])
    for field in ("phase", "enemy", "fortifications"):
        draft.set(plan, field, chosen[field])
    draft.discard_if_empty()


def roll_terrain(write: Write, rolls: Sequence[Faces] = ()) -> None:
    mission = under_way(write.campaign)
    draft = write.entry("terrain.rolled", mission.plan, "")
    terrain = run(draft, look_up("Terrain", write.campaign.game.house.terrains), rolls)
    draft.set(mission, "terrain", terrain.name)
    draft.entry.headline = f"the terrain is {terrain.name}"


def overrule_troop(write: Write, name: str, value: int | None) -> None:
    """For every mission to come. With no value, the game's own is used again."""
    if value is not None:
        save_row(write, "troop_values", name, {"name": name, "value": value})
    elif row_named(write.campaign.game.house.troop_values, name):
        remove_row(write, "troop_values", name)


def plan_of(campaign: Campaign) -> Plan:
    return under_way(campaign).plan


def setting_of(campaign: Campaign, plan: Plan) -> Setting:
    game, mission = campaign.game, plan.mission
    against = Opposition(
        mission.risk, plan.team_value, troops_of(game), plan.enemy, game.house.encounter_odds
    )
    return Setting(mission.mission_type, WarPhase(plan.phase), against)


def run(draft: Draft, steps: Steps[T], rolls: Sequence[Faces] = ()) -> T:
    """Play a procedure to its end, with its working in the entry for the GM alone."""
    played = play_through(steps, rolls, SOURCE)
    for line in played.lines:
        draft.say(line, GM)
    return played.result
