"""A chase, or any long contest: a gap that each roll widens or narrows. No game prints one."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Gap:
    """At 0 the quarry is caught, and at `away` it has got away."""

    size: int
    away: int
    fleeing: bool  # the team is the quarry

    @property
    def decided(self) -> bool:
        return self.size in (0, self.away)

    @property
    def lost(self) -> bool:
        return self.size == (0 if self.fleeing else self.away)

    @property
    def outcome(self) -> str:
        if self.size == 0:
            return "The team is caught" if self.fleeing else "The team catches up"
        if self.size == self.away:
            return "The team gets away" if self.fleeing else "The quarry gets away"
        return ""

    @property
    def steps(self) -> list[bool]:
        return [place < self.size for place in range(self.away)]

    def __str__(self) -> str:
        return self.outcome or f"Gap {self.size} of {self.away}"

    def moved(self, by: int) -> "Gap":
        return replace(self, size=max(0, min(self.away, self.size + by)))

    def after_roll(self, passed: bool | None, gain: int, loss: int) -> "Gap":
        """A roll that was undone has None. One that comes after the end changes nothing."""
        if passed is None or self.decided:
            return self
        for_the_team = gain if passed else -loss
        return self.moved(for_the_team if self.fleeing else -for_the_team)


def head_start(away: int, caught_percent: int) -> int:
    """The gap from which a team that passes half its rolls is caught about that often.

    With even steps, such a team is caught in 1 - start / away of its chases.
    """
    return max(1, min(away - 1, round(away * (100 - caught_percent) / 100)))
