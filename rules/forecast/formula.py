"""The shape of a Combat Value in a game that prints none."""

from math import prod
from typing import NamedTuple

HIGHEST_VALUE = 999


class Formula(NamedTuple):
    """A scale times each of a figure's measures to a power. See docs/forecast.md for the fit."""

    scale: float
    powers: tuple[float, ...]

    def exact(self, measures: tuple[float, ...]) -> float:
        return self.scale * prod(map(pow, measures, self.powers))

    def value(self, measures: tuple[float, ...]) -> int:
        return max(1, min(round(self.exact(measures)), HIGHEST_VALUE))
