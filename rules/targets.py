"""Whom an action can be aimed at, in any game."""

from collections.abc import Iterable
from typing import Any

from rules.actions import Pick, Several, Situation
from rules.figures import OUT_OF_PLAY, Figure, Status
from rules.refusal import Refusal


def choices(figures: Iterable[Figure]) -> tuple[tuple[str, str], ...]:
    return tuple((each.key, _label(each)) for each in figures)


def in_play(situation: Situation[Any], *, helpless: bool = False) -> list[Figure]:
    """The others who can be acted against, the opposing side first.

    The dying, captured and unconscious come last. They are offered only to the GM, or for an
    action that is meant for the `helpless` too, such as questioning a prisoner.
    """
    open_to = (each for each in situation.others if not _spared(situation, each, helpless))
    return sorted(
        open_to, key=lambda each: (bool(each.out_of_action), each.agent == situation.actor.agent)
    )


def other_in_play(
    situation: Situation[Any], key: str, field: str = "target", *, helpless: bool = False
) -> Figure:
    if key in ("", situation.actor.key):
        raise Refusal(f"Pick the {field}.", field)
    other = situation.figure(key, field)
    if _spared(situation, other, helpless):
        raise Refusal(f"{other.name} is {other.out_of_action}.", field)
    return other


def living(situation: Situation[Any]) -> list[Figure]:
    """Those who can be treated, the actor's own side first."""
    alive = (each for each in (situation.actor, *situation.others) if each.status != Status.DEAD)
    return sorted(alive, key=lambda each: each.agent != situation.actor.agent)


def living_patient(situation: Situation[Any], key: str, treatment: str) -> Figure:
    if not key:
        raise Refusal("Pick the patient.", "patient")
    patient = situation.figure(key, "patient")
    if patient.status == Status.DEAD:
        raise Refusal(f"{patient.name} is dead, and beyond {treatment}.", "patient")
    return patient


def target_field(
    situation: Situation[Any], *last: tuple[str, str], likely: str = "", helpless: bool = False
) -> Pick:
    """Starts on the `likely` target, or on the only foe."""
    targets = in_play(situation, helpless=helpless)
    first = [each for each in targets if each.key == likely and not each.out_of_action]
    first = first or standing_foes(situation)
    initial = first[0].key if len(first) == 1 else None
    return Pick("target", "Target", (*choices(targets), *last), initial)


def more_targets_field(situation: Situation[Any], label: str) -> tuple[Several, ...]:
    """Nothing, unless there is a second foe."""
    foes = standing_foes(situation)
    return (Several("also", label, choices(foes), rare=True),) if len(foes) > 1 else ()


def all_targets(target: str, also: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((target, *also)))


def standing_foes(situation: Situation[Any]) -> list[Figure]:
    standing = (each for each in situation.others if not each.out_of_action)
    return [each for each in standing if each.agent != situation.actor.agent]


def _spared(situation: Situation[Any], other: Figure, helpless: bool) -> bool:
    if helpless or situation.by_gm:
        return other.status in OUT_OF_PLAY
    return bool(other.out_of_action)


def _label(figure: Figure) -> str:
    state = figure.out_of_action or ("hurt" if figure.hurt and not figure.agent else "")
    return f"{figure.name}, {state}" if state else figure.name
