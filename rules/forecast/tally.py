"""What many fights add up to, and how far that can be trusted."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import sqrt
from random import Random
from typing import NamedTuple

from rules.figures import Figure, Status
from rules.forecast.fight import Arena

FIGHTS = 1000
Z = 1.96  # margins hold 19 times in 20


class Lot(StrEnum):
    """How a fight left an agent."""

    UNHARMED = "unharmed"
    HURT = "hurt"
    DOWN = "down"
    DEAD = "dead"


class Result(NamedTuple):
    won: bool
    rounds: int
    agents: dict[str, tuple[Lot, int]]  # with the harm that each took


def result_of(arena: Arena, seed: int, number: int) -> Result:
    """Each fight has its own dice, so it is the same whenever and wherever it is played."""
    won, rounds, team = arena.fight(Random(f"{seed} {number}"))
    return Result(won, rounds, {each.key: _fared(arena, each) for each in team})


def _fared(arena: Arena, agent: Figure) -> tuple[Lot, int]:
    before = arena.figures[agent.key]
    lot = Lot.UNHARMED if agent.wounds == before.wounds else Lot.HURT
    if arena.tactics.down(agent):
        lot = Lot.DEAD if agent.status == Status.DEAD else Lot.DOWN
    return lot, sum(agent.wounds.values()) - sum(before.wounds.values())


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)


def share(count: int, total: int) -> Estimate:
    """With Wilson's interval, which does not call a thing impossible for not having seen it."""
    seen, spread = count / total, Z * Z / total
    centre = (seen + spread / 2) / (1 + spread)
    reach = sqrt(spread * seen * (1 - seen) + spread * spread / 4) / (1 + spread)
    return Estimate(seen, max(0, centre - reach), min(centre + reach, 1))


@dataclass
class Toll:
    """One agent's fights."""

    lots: dict[Lot, int] = field(default_factory=lambda: dict.fromkeys(Lot, 0))
    harm: int = 0
    harm_squared: int = 0

    @property
    def mean_harm(self) -> Estimate:
        fights = sum(self.lots.values())
        mean = self.harm / fights
        margin = Z * sqrt(max(0, self.harm_squared / fights - mean * mean) / max(1, fights - 1))
        return Estimate(mean, mean - margin, mean + margin)


@dataclass
class Tally:
    seed: int = 0
    fights: int = 0
    wins: int = 0
    deadly: int = 0  # fights in which an agent died
    rounds: int = 0
    tolls: dict[str, Toll] = field(default_factory=dict)

    def play(self, arena: Arena) -> None:
        self.add(result_of(arena, self.seed, self.fights))

    def add(self, result: Result) -> None:
        self.fights += 1
        self.wins += result.won
        self.deadly += any(lot == Lot.DEAD for lot, _ in result.agents.values())
        self.rounds += result.rounds
        for key, (lot, harm) in result.agents.items():
            toll = self.tolls.setdefault(key, Toll())
            toll.lots[lot] += 1
            toll.harm += harm
            toll.harm_squared += harm * harm
