"""Who would be in a fight, as things stand."""

from campaign.models import Campaign
from characters.figures import figure, load
from characters.models import Character
from missions.current import current_mission, deployed
from missions.files.people.sheets import without_bystanders
from missions.models import Force, Mission
from missions.running.fights.order import check_size, grouped
from rules.figures import Figure
from rules.forecast.fight import Sides, stock

AT_THE_TABLE = "table"  # in place of a force's key


def key_of(force: Force | None) -> str:
    return force.key if force else AT_THE_TABLE


def sides_now(campaign: Campaign, force: Force | None) -> Sides:
    """The deployed team against a planned force or, with none, the opponents at the table."""
    mission = force.mission if force else current_mission(campaign)
    team = tuple(
        _fighter(each) for each in deployed(campaign, mission or Mission()) if each.in_play
    )
    if force:
        game, troops = campaign.game, sorted(force.troops.items())
        check_size(len(team) + sum(force.troops.values()))
        return Sides(team, tuple(stock(game, game.opponent(name), n) for name, n in troops if n))
    opponents = without_bystanders(campaign, load(campaign, agent=False, archived=False))
    present = [each for each in opponents if each.in_play]
    check_size(len(team) + len(present))
    return Sides(team, tuple(tuple(map(_fighter, slot.members)) for slot in grouped(present)))


def _fighter(character: Character) -> Figure:
    """Without what makes no odds, so that a change to it does not outdate a forecast."""
    return figure(character).but(secret=False, played=False, fighting=False)
