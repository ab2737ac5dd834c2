"""Running a mission's clock. Each step is one entry, which the GM alone sees and can undo."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from campaign.log.write import Draft, Write
from missions.models import Plan
from missions.preparing.planner.forces import enrol
from missions.preparing.planner.plans import plan_of, run, setting_of
from rules.dice import Faces
from rules.planner import clock as rules
from rules.planner.clock import Clock, MissionType, time_of
from rules.planner.rolls import action_chance
from rules.refusal import Refusal


def advance(write: Write, hours: int, rolls: Sequence[Faces] = ()) -> None:
    plan = plan_of(write.campaign)
    draft = write.entry("hours.passed", plan, "")
    before = plan.now
    passage = run(draft, rules.advance(setting_of(write.campaign, plan), before, hours), rolls)
    _keep(draft, plan, passage.clock)
    for sized in passage.forces:
        enrol(draft, plan, sized, passage.clock.hour)
    news = "; ".join(passage.news) or "Nothing"
    draft.entry.headline = f"{news} after {time_of(passage.clock.hour - before.hour)}"


def raise_alarm(write: Write) -> None:
    plan = plan_of(write.campaign)
    if plan.now.alarm is not None:
        raise Refusal("The alarm has already been raised.")
    draft = write.entry("alarm.raised", plan, "the alarm is raised")
    _keep(draft, plan, replace(plan.now, alarm=plan.now.hour))


def end_alarm(write: Write) -> None:
    plan = plan_of(write.campaign)
    if plan.now.alarm is None:
        raise Refusal("There is no alarm to end.")
    draft = write.entry("alarm.ended", plan, "the alarm is over")
    _keep(draft, plan, replace(plan.now, alarm=None))


def hide(write: Write, base_odds: int, level: int) -> None:
    plan, chance = plan_of(write.campaign), action_chance(base_odds, level)
    headline = f"the team hides, with a {chance}% chance each day of being found"
    draft = write.entry("hiding.started", plan, headline)
    _keep(draft, plan, replace(plan.now, hidden=plan.now.hour, search_chance=chance))


def break_cover(write: Write) -> None:
    plan = plan_of(write.campaign)
    if plan.now.hidden is None:
        raise Refusal("The team is not in hiding.")
    draft = write.entry("hiding.ended", plan, "the team breaks cover")
    _keep(draft, plan, replace(plan.now, hidden=None))


def leave_position(write: Write, rolls: Sequence[Faces] = ()) -> None:
    plan = plan_of(write.campaign)
    draft = write.entry("position.left", plan, "")
    if plan.mission.kind != MissionType.HOLDING_ACTION or plan.now.left:
        raise Refusal("The team is not holding a position.")
    passage = run(draft, rules.leave(plan.now), rolls)
    _keep(draft, plan, passage.clock)
    draft.entry.headline = f"the team leaves. {'; '.join(passage.news) or 'Nobody pursues'}"


def _keep(draft: Draft, plan: Plan, clock: Clock) -> None:
    draft.set(plan, "clock", asdict(clock))
