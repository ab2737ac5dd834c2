"""The clock: which checks fall due in each hour, and what comes of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rules.game import Game
from rules.planner.forces import Muster, Opposition, muster
from rules.planner.rolls import check
from rules.procedure import Steps, scoped
from rules.words import counted
from rules.working import Line

DAY = 24
SPINWARD_HOURS = 12  # of hourly checks, before the daily ones
ASSAULT_RISK = 4
MOST_GROUPS = 3
REINFORCEMENT_DAYS = 6


class WarPhase(StrEnum):
    VANGUARD = "vanguard"
    PRIMARY = "primary"
    SPINWARD = "spinward"
    MOBILE = "mobile"


class MissionType(StrEnum):
    OTHER = ""
    GUARD = "guard"
    ESCORT = "escort"
    HOLDING_ACTION = "holding_action"
    DEFENSE = "defense"
    SPECIAL_ACTION_SQUAD = "special_action_squad"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title() or "Any other"


def war_phases(game: Game[Any]) -> Mapping[str, str]:
    """The phases on offer, with their labels. Three of Rhand's four keep the same time."""
    if game.names_war_phases:
        return {each.value: each.title() for each in WarPhase}
    return {WarPhase.PRIMARY.value: "Enemy close by", WarPhase.SPINWARD.value: "Enemy far off"}


@dataclass(frozen=True, slots=True)
class Clock:
    """Every time is in whole hours from the mission's start."""

    hour: int = 0
    alarm: int | None = None  # when it was raised
    hidden: int | None = None  # when the team went to ground
    search_chance: int = 0  # of finding it, each day
    attacked: int | None = None  # when a Defense's attack came
    groups: int = 0  # met in a Holding Action
    may_withdraw: bool = False
    left: bool = False  # the team has given up the position that it held


@dataclass(frozen=True, slots=True)
class Setting:
    kind: MissionType
    phase: WarPhase
    against: Opposition


@dataclass(frozen=True, slots=True)
class Check:
    """A roll that is being made, and when it is next due."""

    key: str
    label: str
    chance: int
    due: int


@dataclass(frozen=True, slots=True)
class Passage:
    clock: Clock
    news: tuple[str, ...] = ()
    forces: tuple[Muster, ...] = ()


def time_of(hours: int) -> str:
    """A length of time: "1 day, 3 hours"."""
    days, rest = divmod(hours, DAY)
    parts = [counted(days, "day")] * bool(days) + [counted(rest, "hour")] * bool(rest or not days)
    return ", ".join(parts)


def checks(setting: Setting, clock: Clock) -> list[Check]:
    """Those that are running, in the order in which they are rolled within an hour."""
    next_hour = clock.hour + 1

    def daily(since: int) -> int:
        return clock.hour + DAY - (clock.hour - since) % DAY

    running = []
    if clock.alarm is not None:
        slows = clock.alarm + SPINWARD_HOURS
        slow = setting.phase == WarPhase.SPINWARD and clock.hour >= slows
        running.append(Check("reserves", "Reserves", 10, daily(slows) if slow else next_hour))
    match setting.kind:
        case MissionType.GUARD | MissionType.ESCORT:
            running.append(Check("encounter", "Encounter", 10, daily(0)))
        case MissionType.HOLDING_ACTION if not clock.left:
            if not clock.may_withdraw:
                running.append(Check("withdrawal", "Leave to withdraw", 10, next_hour))
            if clock.groups < MOST_GROUPS:
                label = _group(clock.groups + 1)
                running.append(Check("group", label, 5 if clock.groups else 30, next_hour))
        case MissionType.DEFENSE if clock.attacked is None:
            running.append(Check("attack", "Attack", 10, daily(0)))
        case MissionType.DEFENSE if clock.attacked is not None:
            if clock.hour < clock.attacked + REINFORCEMENT_DAYS * DAY:
                running.append(Check("reinforcement", "Reinforcement", 10, daily(clock.attacked)))
    if clock.hidden is not None:
        running.append(Check("search", "Found in hiding", clock.search_chance, daily(clock.hidden)))
    return running


def advance(setting: Setting, clock: Clock, hours: int) -> Steps[Passage]:
    """Stops at the end of the first hour in which anything happens."""
    for hour in range(clock.hour + 1, clock.hour + hours + 1):
        due = [each for each in checks(setting, clock) if each.due == hour]
        clock = replace(clock, hour=hour)
        passage = Passage(clock)
        for each in due:
            if (yield from check(f"Hour {hour}: {each.label}", each.chance)):
                then = yield from scoped(f"{hour} {each.key}: ", _befall(setting, clock, each))
                clock = then.clock
                passage = Passage(clock, passage.news + then.news, passage.forces + then.forces)
        if passage.news:
            return passage
    return Passage(clock)


def leave(clock: Clock) -> Steps[Passage]:
    """The end of a Holding Action. Each group that the team met may follow it."""
    news = []
    for number in range(1, clock.groups + 1):
        if (yield from check(f"{_group(number)} pursues", 50)):
            news.append(f"{_group(number)} pursues")
    if not clock.groups:
        yield Line("The team met nobody who could follow it.")
    return Passage(replace(clock, left=True), tuple(news))


def _befall(setting: Setting, clock: Clock, happened: Check) -> Steps[Passage]:
    against, title, times = setting.against, happened.label, 1
    match happened.key:
        case "withdrawal":
            return Passage(replace(clock, may_withdraw=True), ("The team may withdraw",))
        case "search":
            return Passage(replace(clock, hidden=None), ("The team is found",))
        case "encounter":
            if (yield from check("Planned assault", 1)):
                against, title = replace(against, risk=ASSAULT_RISK), "Planned assault"
        case "group":
            clock = replace(clock, groups=clock.groups + 1)
        case "attack":
            clock, times = replace(clock, attacked=clock.hour), 3
    force = yield from muster(against, title, times=times)
    return Passage(clock, (title,), (force,))


def _group(number: int) -> str:
    return f"Enemy group {number}"
