"""A mission from its start to its end."""

from campaign.audiences import GM, TABLE
from campaign.jobs.queue import enqueue
from campaign.log.write import Draft, Write
from campaign.models import Campaign
from campaign.models.scenes import PHASES
from characters.actions.events import befall
from characters.models import Character, Item, Resource
from missions.briefings import jobs
from missions.fights.operations import close_fight
from missions.models import Mission
from rules.figures import Event, Phase
from rules.refusal import Refusal
from rules.working import Line


def current_mission(campaign: Campaign) -> Mission | None:
    missions = Mission.objects.filter(campaign=campaign, archived=False)
    return missions.filter(key=campaign.scene.mission).first()


def start_mission(write: Write, *, generate: bool = True) -> Mission:
    campaign = write.campaign
    if current_mission(campaign):
        raise Refusal("A mission is under way. End it first.")
    draft = write.entry("A new mission", "begins")
    mission = draft.untold().create(Mission(audience=GM))
    draft.untold().set(campaign.scene, "mission", mission.key)
    draft.untold().set(campaign.scene, "phase", Phase.TAPE.value)
    pools = Resource.objects.filter(campaign=campaign, archived=False, character__archived=False)
    for pool in pools.filter(name__in=[each.name for each in campaign.game.pools()]):
        if pool.maximum is not None and pool.value < pool.maximum:
            draft.add(pool, "value", pool.maximum - pool.value)
    if generate:
        enqueue(write, jobs.FILL, mission)
    return mission


def rewrite_briefing(write: Write) -> None:
    mission = _under_way(write)
    if mission.audience != GM:
        raise Refusal("The team has heard this briefing. Edit it instead.")
    enqueue(write, jobs.REWRITE, mission)


def reveal_briefing(write: Write) -> None:
    mission = _under_way(write)
    if mission.audience == TABLE:
        return
    if not (mission.tape.strip() or mission.objective.strip()):
        raise Refusal("The briefing is still empty.")
    title = f"Operation {mission.title}" if mission.title else "The briefing"
    draft = _news(write, title, "is revealed to the team")
    draft.set(mission, "audience", TABLE)
    draft.say(Line(mission.objective))


def spring_setback(write: Write) -> None:
    mission = _under_way(write)
    if mission.setback_sprung:
        return
    if not mission.setback.strip():
        raise Refusal("Write the Setback first.")
    draft = _news(write, "The Setback", "is sprung")
    draft.set(mission, "setback_sprung", True)
    draft.say(Line(mission.setback))


def move_to(write: Write, phase: Phase) -> None:
    _under_way(write)
    if write.campaign.scene.phase != phase:
        draft = write.entry(PHASES[phase], "begins")
        draft.untold().set(write.campaign.scene, "phase", phase.value)


def end_mission(write: Write) -> None:
    campaign, mission = write.campaign, _under_way(write)
    named = mission.title and mission.audience == TABLE
    draft = _news(write, f"Operation {mission.title}" if named else "The mission", "is over")
    draft.untold().set(campaign.scene, "mission", "")
    draft.untold().set(campaign.scene, "phase", Phase.NO_MISSION.value)
    if campaign.scene.round:
        close_fight(draft)
    for gadget in Item.objects.filter(campaign=campaign, gadget=True, archived=False):
        draft.archive(gadget)
    befall(draft, Event.MISSION_END)


def _news(write: Write, subject: str, headline: str) -> Draft:
    """An entry that involves every agent, and so comes up on each one's sheet."""
    team = Character.objects.filter(campaign=write.campaign, agent=True, archived=False)
    return write.entry(subject, headline, involves=" ".join(team.values_list("key", flat=True)))


def _under_way(write: Write) -> Mission:
    mission = current_mission(write.campaign)
    if mission is None:
        raise Refusal("No mission is under way.")
    return mission
