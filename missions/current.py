"""The mission under way, and the agents who are on it."""

from campaign.audiences import only
from campaign.log.write import Draft, Write
from campaign.models import Campaign, Seat
from characters.figures import load
from characters.models import Character
from missions.models import Mission
from rules.refusal import Refusal


def current_mission(campaign: Campaign) -> Mission | None:
    missions = Mission.objects.filter(campaign=campaign, archived=False)
    return missions.filter(key=campaign.scene.mission).first()


def news(write: Write, subject: str, headline: str) -> Draft:
    """An entry that involves every agent, and so comes up on each one's sheet."""
    team = Character.objects.filter(campaign=write.campaign, agent=True, archived=False)
    return write.entry(subject, headline, involves=" ".join(team.values_list("key", flat=True)))


def word_to(write: Write, seats: list[Seat], subject: str, headline: str, opens: str) -> Draft:
    """A private entry that comes up on these seats' pages, with a link to the route `opens`."""
    draft = write.entry(subject, headline, audience=only(*seats))
    draft.entry.working["opens"] = opens
    return draft


def under_way(write: Write) -> Mission:
    mission = current_mission(write.campaign)
    if mission is None:
        raise Refusal("No mission is under way.")
    return mission


def deployed(campaign: Campaign, mission: Mission) -> list[Character]:
    """Until a team has been named, it is every agent in play."""
    agents = load(campaign, agent=True, archived=False, half_made=False)
    named = [each for each in agents if each.key in mission.team.split()]
    return named or [each for each in agents if each.in_play]
