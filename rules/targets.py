"""Whom an action can be aimed at, in any game."""

from collections.abc import Iterable
from typing import Any

from rules.actions import Pick, Several, Situation
from rules.figures import OUT_OF_PLAY, Figure
from rules.refusal import Refusal


def choices(figures: Iterable[Figure]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (each.key, f"{each.name}, hurt" if each.hurt and not each.agent else each.name)
        for each in figures
    )


def in_play(situation: Situation[Any]) -> list[Figure]:
    """The others who can be acted against, the opposing side first."""
    standing = (other for other in situation.others if other.status not in OUT_OF_PLAY)
    return sorted(standing, key=lambda other: other.agent == situation.actor.agent)


def other_in_play(situation: Situation[Any], key: str, field: str = "target") -> Figure:
    if key in ("", situation.actor.key):
        raise Refusal(f"Pick the {field}.", field)
    other = situation.figure(key, field)
    if other.status in OUT_OF_PLAY:
        raise Refusal(f"{other.name} is {OUT_OF_PLAY[other.status]}.", field)
    return other


def target_field(situation: Situation[Any], *last: tuple[str, str], likely: str = "") -> Pick:
    """Starts on the `likely` target, or on the only foe."""
    targets = in_play(situation)
    first = [each for each in targets if each.key == likely] or _foes(situation)
    initial = first[0].key if len(first) == 1 else None
    return Pick("target", "Target", (*choices(targets), *last), initial)


def more_targets_field(situation: Situation[Any], label: str) -> tuple[Several, ...]:
    """Nothing, unless there is a second foe."""
    foes = _foes(situation)
    return (Several("also", label, choices(foes), rare=True),) if len(foes) > 1 else ()


def all_targets(target: str, also: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((target, *also)))


def _foes(situation: Situation[Any]) -> list[Figure]:
    return [each for each in in_play(situation) if each.agent != situation.actor.agent]
