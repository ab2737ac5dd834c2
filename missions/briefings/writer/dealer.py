"""Choices dealt like cards, because plain chance repeats itself sooner than listeners forgive."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Dealer:
    """Successive turns go through the whole of a list before it is shuffled again."""

    turn: int

    def deal(self, deck: Sequence[str]) -> str:
        shuffles, position = divmod(self.turn, len(deck))
        # The top card is in the seed so that decks of one size do not move in step.
        return Random(f"{deck[0]} {shuffles}").sample(deck, len(deck))[position]

    def once_in(self, turns: int) -> "Dealer":
        """The dealer for lists that come up only once in so many turns."""
        return Dealer(self.turn // turns)
