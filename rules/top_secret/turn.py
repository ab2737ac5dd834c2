"""What a fighter may still do this turn. Each `bar_to` gives the reason why not, if any."""

from typing import NamedTuple

from rules.actions import Situation
from rules.figures import Figure
from rules.refusal import Refusal
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret.body import LEGS, areas
from rules.top_secret.house import HouseRules
from rules.top_secret.sheet import Sheet
from rules.top_secret.states import has
from rules.working import Line

_STANCES = (s.SPLIT, s.BOTH, s.CARRIED, s.TANGLED)


class Bar(NamedTuple):
    reason: str
    firm: bool = True  # if not, it only counts the turn's actions, and stops nobody


def require(situation: Situation[HouseRules], bar: Bar | None) -> tuple[Line, ...]:
    """Refuse a player at a firm bar. Any other is passed, with a note for the working."""
    if bar is None:
        return ()
    actor = situation.actor
    why = f"{actor.name} {bar.reason}."
    if bar.firm and not situation.by_gm:
        raise Refusal(f"{why} Only the GM can allow it.")
    return (Line(why, "GM’s ruling." if situation.by_gm else "Extra action.", about=(actor.key,)),)


def has_stance(figure: Figure) -> bool:
    """Whether it has already settled on both attacking and defending."""
    return has(figure, *_STANCES)


def uncommitted(figure: Figure) -> bool:
    return figure.fighting and not has(figure, s.ATTACKED, s.DEFENDED, *_STANCES)


def senseless(figure: Figure) -> Bar | None:
    if state := figure.out_of_action:
        return Bar(f"is {state}")
    return Bar("is stunned") if has(figure, s.STUNNED) else None


def _helpless(figure: Figure) -> Bar | None:
    return (
        senseless(figure)
        or _firm(has(figure, s.SURPRISED), "is surprised")
        or _firm(has(figure, s.IDLE), "has used up this turn")
    )


def bar_to_acting(figure: Figure, *, again: bool = False) -> Bar | None:
    if not figure.conditions:
        return senseless(figure)
    second = has(figure, s.DEFENDED)
    return (
        _helpless(figure)
        or _firm(has(figure, s.LOST_ACTION), "has lost this action")
        or _firm(
            second and has(figure, s.TANGLED) and not again, "is too tangled up to attack as well"
        )
        or _spent(has(figure, s.ATTACKED) and not again, "has already acted this turn")
        or _spent(second and not has_stance(figure), "has spent this turn on defence")
    )


def bar_to_attacking(figure: Figure, *, again: bool = False) -> Bar | None:
    if not figure.conditions or has(figure, s.RIPOSTE):
        return senseless(figure)
    barred = _firm(has(figure, s.NO_ATTACK), "cannot attack this turn")
    return _worst(bar_to_acting(figure, again=again), barred)


def bar_to_defending(figure: Figure) -> Bar | None:
    second = has(figure, s.ATTACKED)
    return (
        _helpless(figure)
        or _firm(second and has(figure, s.TANGLED), "is too tangled up to defend as well")
        or _spent(has(figure, s.DEFENDED) and not has(figure, s.PARRIES), "has no defence left")
        or _spent(second and not has_stance(figure), "kept no defence back")
    )


def bar_to_technique(figure: Figure, house: HouseRules, technique: t.Technique) -> Bar | None:
    sheet = Sheet(figure.ratings, house)
    if not sheet.knows(technique):
        return Bar(f"does not know {technique.name}")
    multiple = technique in (t.MULTIPLE_ATTACKS, t.MULTIPLE_DEFENSE)
    if multiple and sheet.style(t.MULTIPLE_LEVEL).level < t.MULTIPLE_LEVEL:
        return Bar(f"needs a fighting style at level {t.MULTIPLE_LEVEL}")
    match technique:
        case t.INSTANT_DEFENSE:
            return (
                senseless(figure)
                or _firm(not has(figure, s.SURPRISED), "is not surprised")
                or _spent(has(figure, s.DEFENDED), "has no defence left")
            )
        case t.MULTIPLE_DEFENSE:
            return bar_to_defending(figure)
        case t.MULTIPLE_ATTACKS:
            return bar_to_attacking(figure, again=has(figure, s.FLURRY))
    general = bar_to_attacking if technique in t.STRIKES else bar_to_acting
    tried = _spent(has(figure, s.tried(technique)), "has tried that this turn")
    return _worst(general(figure), tried, _particular_bar(figure, technique))


def _particular_bar(figure: Figure, technique: t.Technique) -> Bar | None:
    match technique:
        case t.ATTACK_DEFEND:
            return _spent(has_stance(figure), "is already attacking and defending")
        case t.BLINDFIGHTING:
            found = _firm(has(figure, s.SENSING), "has already found the foe")
            return _firm(not has(figure, s.BLINDED), "can see") or found
        case t.INSTANT_STAND:
            return _firm(not has(figure, s.PRONE), "is not prone")
        case t.LEAP:
            lame = _firm(any(areas(figure)[leg].full for leg in LEGS), "has a useless leg")
            return _firm(has(figure, s.PRONE, s.HELD), "is not standing free") or lame
        case t.HOLD:
            return _firm(has(figure, s.HOLDING), "already has a hold")
        case t.THROW:
            return _firm(not has(figure, s.HOLDING), "needs a hold first")
    return None


def _firm(applies: bool, reason: str) -> Bar | None:
    return Bar(reason) if applies else None


def _spent(applies: bool, reason: str) -> Bar | None:
    return Bar(reason, firm=False) if applies else None


def _worst(*bars: Bar | None) -> Bar | None:
    return max(filter(None, bars), key=lambda bar: bar.firm, default=None)
