"""Wrapping a mission up, as one entry."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from campaign.log.write import Draft, Write
from campaign.models import Campaign
from campaign.reading.audiences import TABLE
from characters.actions.effects import apply_effects
from characters.actions.events import befall
from characters.figures import figure, load, load_parts
from characters.models import Item, Resource, Wound
from characters.standing.operations import refill
from characters.time.operations import elapse
from missions.afterwards.threads.loose_ends import loose_ends
from missions.afterwards.threads.operations import open_thread
from missions.current import under_way
from missions.files.notices import news
from missions.models import Thread
from missions.models.missions import Mission, Outcome
from missions.preparing.drafts.keeping import keep
from missions.running.chases.operations import close_chase
from missions.running.fights.operations import close_fight
from missions.tradecraft.heat.reckoning import Proposal, propose, settle
from rules.counting import Lower
from rules.figures import Event, Phase, Status
from rules.words import MINUTES_IN, counted
from rules.working import Line


@dataclass(frozen=True)
class Debrief:
    """What the GM decides. Records are named by their keys."""

    outcome: str = ""  # none, for a mission that was called off
    villain_escaped: bool = False
    awards: Mapping[str, int] = field(default_factory=dict)  # points, by pool
    treated: Mapping[str, int] = field(default_factory=dict)  # the level that a wound is left at
    days: int = 0
    returned: Collection[str] = ()  # gadgets that go back; any other stays for good
    cleared: Collection[str] = ()  # opponents
    recap: str = ""
    enemy: str = ""  # the organisation that the team was up against
    heat: Mapping[str, int] = field(default_factory=dict)  # changes in place of those proposed
    threads: Mapping[str, str] = field(default_factory=dict)  # each loose end's audience, if kept


def end_mission(write: Write, debrief: Debrief | None = None) -> Draft:
    campaign, mission, debrief = write.campaign, under_way(write.campaign), debrief or Debrief()
    named = mission.title and mission.audience == TABLE
    title = mission.name if named else "The mission"
    draft = news(write, "mission.ended", mission, title, "is over", TABLE)
    if debrief.outcome:
        draft.entry.verdict = Outcome(debrief.outcome).label
        keep(draft, mission)  # it was played, even if its briefing was never revealed
    untold = draft.untold()
    untold.set(mission, "outcome", debrief.outcome)
    untold.set(mission, "villain_escaped", debrief.villain_escaped)
    untold.set(mission, "recap", debrief.recap.strip())
    untold.set(mission, "ended", draft.entry.stamp)
    untold.set(campaign.state, "mission", "")
    untold.set(campaign.state, "phase", Phase.NO_MISSION.value)
    if campaign.state.round:
        close_fight(draft)
    close_chase(draft)
    _clear_away(draft, debrief.cleared)
    _keep_threads(draft, mission, debrief)

    for pool in load_parts(Resource, campaign, key__in=debrief.awards):
        draft.add(pool, "value", debrief.awards[pool.key])
    refill(draft)
    for gadget in load_parts(Item, campaign, gadget=True, archived=False):
        if gadget.key in debrief.returned:
            draft.archive(gadget)
        else:
            draft.set(gadget, "gadget", False)
    _rest(draft, debrief)  # first, so that it cools only the heat that there was before
    settle(draft, mission, heat_proposals(campaign, mission, debrief), debrief.heat)
    return draft


def heat_proposals(campaign: Campaign, mission: Mission, debrief: Debrief) -> list[Proposal]:
    failed = debrief.outcome == Outcome.FAILURE
    return propose(campaign, mission, debrief.enemy, failed=failed)


def _clear_away(draft: Draft, keys: Collection[str]) -> None:
    for each in load(draft.write.campaign, agent=False, archived=False, key__in=keys):
        (draft.untold() if each.group else draft).unreloaded().archive(each)


def _keep_threads(draft: Draft, mission: Mission, debrief: Debrief) -> None:
    succeeded = debrief.outcome == Outcome.SUCCESS
    for end in loose_ends(mission) if debrief.threads else ():
        if (audience := debrief.threads.get(end.key)) and not (end.objective and succeeded):
            open_thread(draft, Thread(question=end.question, audience=audience))


def _rest(draft: Draft, debrief: Debrief) -> None:
    campaign = draft.write.campaign
    befall(draft, Event.MISSION_END)
    for agent in load(campaign, agent=True, archived=False):
        if agent.status != Status.DEAD:
            apply_effects(draft, campaign.game.pace.recover(figure(agent)))
    if debrief.days:
        draft.say(Line(f"{counted(debrief.days, 'day')} of downtime."))
        draft.entry.story_day = campaign.state.today  # the mission ended before them
        elapse(draft, debrief.days * MINUTES_IN["day"])
    # Last, so that an injury ends where the GM put it and heals no further by itself.
    for wound in load_parts(Wound, campaign, key__in=debrief.treated):
        if debrief.treated[wound.key] < wound.level:
            draft.count(wound, "level", Lower(debrief.treated[wound.key]))
