"""Who would be in a fight, as things stand."""

from dataclasses import replace

from campaign.models import Campaign
from characters.figures import cast, figure
from characters.models import Character
from missions.current import current_mission
from missions.files.people.sheets import without_bystanders
from missions.models import Force, Mission
from missions.preparing.planner.troops import require_numbers, troops_in
from missions.preparing.team import team_of
from missions.running.fights.order import check_size, grouped
from rules import mission_points
from rules.figures import Figure
from rules.forecast.fight import Group, Sides, stock

AT_THE_TABLE = "table"  # in place of a force's key
_NEVER_SPENT = {each.name for each in mission_points.POOLS}


def key_of(force: Force | None) -> str:
    return force.key if force else AT_THE_TABLE


def sides_now(campaign: Campaign, force: Force | None) -> Sides:
    """The team against a planned force or, with none, the opponents at the table."""
    mission = force.mission if force else current_mission(campaign)
    agents = team_of(campaign, mission or Mission())
    team = tuple(_fighter(each) for each in agents if each.turn or not each.away)
    if force:
        check_size(len(team) + sum(force.present.values()))
        return Sides(team, _planned(campaign, force))
    opponents = without_bystanders(campaign, (each for each in cast(campaign) if not each.agent))
    present = [each for each in opponents if each.in_play]
    check_size(len(team) + len(present))
    return Sides(team, tuple(tuple(map(_fighter, slot.members)) for slot in grouped(present)))


def _planned(campaign: Campaign, force: Force) -> tuple[Group, ...]:
    troops, groups = troops_in(campaign, force), []
    require_numbers(troops)
    for each in sorted(troops, key=lambda troop: troop.name):
        if each.template:
            # One who comes under a name of their own has what named opponents have, such as Cool.
            named = bool(each.stand_in) and each.number == 1
            template = replace(each.template, name=each.name)
            groups.append(stock(campaign.game, template, each.number, named=named))
        elif each.person and each.fights:
            groups.append((_fighter(each.person),))
    return tuple(groups)


def _fighter(character: Character) -> Figure:
    """Without what makes no odds, so that a change to it does not outdate a forecast."""
    whole = figure(character)
    pools = {name: pool for name, pool in whole.pools.items() if name not in _NEVER_SPENT}
    return whole.but(secret=False, played=False, fighting=False, pools=pools)
