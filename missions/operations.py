"""A mission from its start to its end."""

from campaign.audiences import GM, TABLE
from campaign.jobs.queue import enqueue
from campaign.log.write import Write
from campaign.models.scenes import PHASES
from characters.actions.events import befall
from characters.models import Character, Item, Resource
from missions.briefings import jobs
from missions.current import current_mission, news, under_way
from missions.fights.operations import close_fight
from missions.models import Mission
from rules.figures import Event, Phase
from rules.refusal import Refusal


def start_mission(write: Write, *, generate: bool = True) -> Mission:
    campaign = write.campaign
    if current_mission(campaign):
        raise Refusal("A mission is under way. End it first.")
    draft = write.entry("A new mission", "begins")
    mission = draft.untold().create(Mission(audience=GM, team=" ".join(_at_the_table(write))))
    draft.untold().set(campaign.scene, "mission", mission.key)
    draft.untold().set(campaign.scene, "phase", Phase.TAPE.value)
    pools = Resource.objects.filter(campaign=campaign, archived=False, character__archived=False)
    for pool in pools.filter(name__in=[each.name for each in campaign.game.pools()]):
        if pool.maximum is not None and pool.value < pool.maximum:
            draft.add(pool, "value", pool.maximum - pool.value)
    if generate:
        enqueue(write, jobs.FILL, mission)
    return mission


def move_to(write: Write, phase: Phase) -> None:
    under_way(write)
    if write.campaign.scene.phase != phase:
        draft = write.entry(PHASES[phase], "begins")
        draft.untold().set(write.campaign.scene, "phase", phase.value)


def end_mission(write: Write) -> None:
    campaign, mission = write.campaign, under_way(write)
    named = mission.title and mission.audience == TABLE
    draft = news(write, f"Operation {mission.title}" if named else "The mission", "is over")
    draft.untold().set(campaign.scene, "mission", "")
    draft.untold().set(campaign.scene, "phase", Phase.NO_MISSION.value)
    if campaign.scene.round:
        close_fight(draft)
    for gadget in Item.objects.filter(campaign=campaign, gadget=True, archived=False):
        draft.archive(gadget)
    befall(draft, Event.MISSION_END)


def _at_the_table(write: Write) -> list[str]:
    """The agents in play, but for those whose players are missing this game session."""
    session = write.campaign.scene.open_session
    agents = Character.on_stage(write.campaign.pk).filter(agent=True, half_made=False)
    return [
        each.key
        for each in agents
        if each.in_play and not (session and each.keeper and each.keeper.key not in session.present)
    ]
