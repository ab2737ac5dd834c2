"""The agents whom a mission's odds and forecasts are worked out for."""

from campaign.models import Campaign
from characters.figures import cast
from characters.models import Character
from characters.team import on_the_team
from missions.models import Mission


def team_of(campaign: Campaign, mission: Mission) -> list[Character]:
    """Those of `deployed` who are in play. They come from the shared cast, so are only to read."""
    agents = [each for each in cast(campaign) if each.agent and not each.half_made]
    named = [each for each in agents if each.key in mission.team.split()]
    return list(filter(on_the_team, named or agents))
