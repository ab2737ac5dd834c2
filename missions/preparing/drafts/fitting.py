"""What the writer is told of a game: the rolls that it can name, and the size of a fight."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from missions.writer.circumstances import Circumstances, Member
from rules.figures import Figure
from rules.forecast.trials import holds_its_own
from rules.game import Game
from rules.planner.forces import (
    MIXED,
    RISKS,
    build_force,
    encounter_odds,
    troops_of,
    values_of,
)
from rules.planner.rosters import several
from rules.words import listed, with_article

MIDDLING_ROLL = 50  # of the Encounter Odds
HANDFUL = 8  # a force that would be larger takes in better troops
MOST_WORTH = 600  # of a force, which keeps it well within a fight's limit
CELL = 3  # the ready-made agents who stand in for a team that has yet to join
EASING = Fraction(4, 5)  # of a force's worth, each time that it proves too strong

Ranks = tuple[tuple[str, int], ...]  # stock opponents, each with its Combat Value


def for_team(
    game: Game[Any], team: Sequence[Figure], worth: int | None = None, enemy: str = ""
) -> Circumstances:
    """`worth` and `enemy` are the planner's, if it has them."""
    fighters = team or sorted(ready_made(game), key=game.combat_value)[:CELL]
    own_worth = sum(map(game.combat_value, fighters))
    rosters = rosters_for(game, worth or own_worth, enemy)
    if game.combat and fighters and worth in (None, own_worth):  # else the GM has overruled it
        rosters = {**rosters, **_tried(game, fighters, own_worth, enemy)}
    return Circumstances(
        tone=game.tone,
        team=tuple(Member(each.name, tuple(game.strengths(each))) for each in team),
        rolls=rolls_of(game),
        rosters=rosters,
        prep_time=game.plans_deceptions,
    )


def ready_made(game: Game[Any]) -> list[Figure]:
    """Its ready-made agents, each with the first suggestion for any blank."""
    agents = []
    for each in game.making.templates():
        answers = [next(iter(blank.suggestions), blank.prompt) for blank in each.blanks]
        agents.append(
            game.figure_of(replace(each, ratings=game.making.fill(each, answers)), agent=True)
        )
    return agents


def rolls_of(game: Game[Any]) -> tuple[str, ...]:
    """The most general first. A speciality, such as one language, would suit few ways past."""
    subjects = game.checks.team_subjects()
    general = (each for each in game.checks.general_subjects if each in subjects)
    return tuple(dict.fromkeys((*general, *subjects)))


@lru_cache(maxsize=64)
def rosters_for(game: Game[Any], worth: int, enemy: str = "") -> Mapping[int, str]:
    """By Risk, the force that the planner would size on a middling roll."""
    choices = _choices(game, enemy)
    if not choices:
        return {}
    return {risk: _in_words(_force(odds * worth, choices)) for risk, odds in _odds(game).items()}


def _tried(game: Game[Any], team: Sequence[Figure], worth: int, enemy: str) -> dict[int, str]:
    """By Risk, a lesser force wherever the odds are even or better and yet the team fares badly.

    Combat Values miss by most where it is worst: with a few agents who are no fighters.
    """
    choices = _choices(game, enemy)
    if not choices:
        return {}
    too_strong = []
    for force in _ever_weaker(worth, choices):
        if holds_its_own(game, team, force):
            break
        too_strong.append(force)
    return {
        risk: _in_words(force)
        for risk, odds in _odds(game).items()
        if odds <= 1 and _force(odds * worth, choices) in too_strong
    }


def _ever_weaker(worth: int, choices: Sequence[Ranks]) -> Iterator[Counter[str]]:
    """Down to one of the usual troops, and then again with only the weakest kind."""
    weakest = min(choices[-1], key=lambda rank: rank[1])
    seen: list[Counter[str]] = []
    for troops in (choices, [(weakest,)]):
        wanted = Fraction(min(worth, MOST_WORTH))
        while True:
            force = _force(wanted, troops)
            if force not in seen:
                seen.append(force)
                yield force
            if force.total() == 1:
                break
            wanted *= EASING


def _odds(game: Game[Any]) -> dict[int, Fraction]:
    return {risk: encounter_odds(risk, MIDDLING_ROLL, game.house.encounter_odds) for risk in RISKS}


def _choices(game: Game[Any], enemy: str) -> list[Ranks]:
    """The troops to draw on: the named kind, or else ever more of the game's."""
    troops = troops_of(game)
    named = [each for each in troops if enemy in (each.name, MIXED)]
    widening = [named] if named else [troops[: size + 1] for size in range(len(troops))]
    return [tuple(values_of(kinds).items()) for kinds in widening]


def _force(wanted: Fraction, choices: Sequence[Ranks]) -> Counter[str]:
    wanted = min(wanted, Fraction(MOST_WORTH))
    few = (each for each in choices if wanted <= HANDFUL * max(value for _, value in each))
    names = {value: name for name, value in reversed(next(few, choices[-1]))}
    return Counter(names[value] for value in build_force(wanted, list(names)))


def _in_words(force: Counter[str]) -> str:
    return listed(
        with_article(name) if number == 1 else several(name, number)
        for name, number in force.most_common()
    )
