"""A few fights, to check a match that Combat Values call even."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.figures import Figure, Status
from rules.forecast.fight import Arena, Sides, stock
from rules.forecast.tally import result_of
from rules.game import Game
from rules.refusal import Refusal

# So few fights could flatter the team, so it needs a clear lead.
WINS, LOSSES = 14, 9


def holds_its_own(game: Game[Any], team: Sequence[Figure], force: Mapping[str, int]) -> bool:
    """Whether the team, unhurt, usually beats so many of each stock opponent."""
    fit = tuple(
        replace(each, key=str(n), status=Status.ACTIVE, wounds={}, conditions=(), unconscious=False)
        for n, each in enumerate(team)
    )
    groups = tuple(stock(game, game.making.opponent(name), n) for name, n in force.items())
    won = lost = 0
    try:
        arena = Arena(game, Sides(fit, groups))
        while won < WINS and lost < LOSSES:
            if result_of(arena, 0, won + lost).won:
                won += 1
            else:
                lost += 1
    except Refusal:  # it cannot be played, so the Combat Values stand
        return True
    return won == WINS
