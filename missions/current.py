"""The mission under way, and the agents who are on it."""

from campaign.models import Campaign
from characters.figures import load
from characters.models import Character
from missions.models import Mission
from rules.refusal import Refusal


def current_mission(campaign: Campaign) -> Mission | None:
    missions = Mission.objects.filter(campaign=campaign, archived=False)
    if mission := missions.filter(key=campaign.state.mission).first():
        mission.campaign = campaign  # or its house rules and state of play are loaded again
    return mission


def under_way(campaign: Campaign) -> Mission:
    mission = current_mission(campaign)
    if mission is None:
        raise Refusal("No mission is under way.")
    return mission


def deployed(campaign: Campaign, mission: Mission) -> list[Character]:
    """The agents on a mission: its team or, until one is named, every agent in play."""
    agents = load(campaign, agent=True, archived=False, half_made=False)
    named = [each for each in agents if each.key in mission.team.split()]
    return named or [each for each in agents if each.in_play]
