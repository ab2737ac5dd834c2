"""What a fighter may still do this turn. Each function gives the reason why not, or nothing."""

from rules.figures import Figure, Status
from rules.refusal import Refusal
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret.body import LEGS, areas, unconscious
from rules.top_secret.house import HouseRules
from rules.top_secret.sheet import Sheet
from rules.top_secret.states import has

_STANCES = (s.SPLIT, s.BOTH, s.CARRIED, s.TANGLED)


def require(figure: Figure, bar: str) -> None:
    if bar:
        raise Refusal(f"{figure.name} {bar}.")


def has_stance(figure: Figure) -> bool:
    """Whether it has already settled on both attacking and defending."""
    return has(figure, *_STANCES)


def uncommitted(figure: Figure) -> bool:
    return figure.fighting and not has(figure, s.ATTACKED, s.DEFENDED, *_STANCES)


def senseless(figure: Figure) -> str:
    if has(figure, s.OUT) or figure.status == Status.DYING or unconscious(figure):
        return "is out cold"
    return "is stunned" if has(figure, s.STUNNED) else ""


def _helpless(figure: Figure) -> str:
    return senseless(figure) or _first(
        (has(figure, s.SURPRISED), "is surprised"), (has(figure, s.IDLE), "has used up this turn")
    )


def bar_to_acting(figure: Figure, *, again: bool = False) -> str:
    second = has(figure, s.DEFENDED)
    return _helpless(figure) or _first(
        (has(figure, s.LOST_ACTION), "has lost this action"),
        (has(figure, s.ATTACKED) and not again, "has already acted this turn"),
        (second and not has_stance(figure), "has spent this turn on defence"),
        (second and has(figure, s.TANGLED) and not again, "is too tangled up to attack as well"),
    )


def bar_to_attacking(figure: Figure, *, again: bool = False) -> str:
    if has(figure, s.RIPOSTE):
        return senseless(figure)
    barred = has(figure, s.NO_ATTACK)
    return bar_to_acting(figure, again=again) or _first((barred, "cannot attack this turn"))


def bar_to_defending(figure: Figure) -> str:
    second = has(figure, s.ATTACKED)
    return _helpless(figure) or _first(
        (has(figure, s.DEFENDED) and not has(figure, s.PARRIES), "has no defence left"),
        (second and not has_stance(figure), "kept no defence back"),
        (second and has(figure, s.TANGLED), "is too tangled up to defend as well"),
    )


def bar_to_technique(figure: Figure, house: HouseRules, technique: t.Technique) -> str:
    sheet = Sheet(figure.ratings, house)
    if technique not in sheet.techniques:
        return f"does not know {technique.name}"
    multiple = technique in (t.MULTIPLE_ATTACKS, t.MULTIPLE_DEFENSE)
    if multiple and sheet.style(t.MULTIPLE_LEVEL).level < t.MULTIPLE_LEVEL:
        return f"needs a fighting style at level {t.MULTIPLE_LEVEL}"
    match technique:
        case t.INSTANT_DEFENSE:
            return senseless(figure) or _first(
                (not has(figure, s.SURPRISED), "is not surprised"),
                (has(figure, s.DEFENDED), "has no defence left"),
            )
        case t.MULTIPLE_DEFENSE:
            return bar_to_defending(figure)
        case t.MULTIPLE_ATTACKS:
            return bar_to_attacking(figure, again=has(figure, s.FLURRY))
    general = bar_to_attacking if technique in t.STRIKES else bar_to_acting
    return general(figure) or _particular_bar(figure, technique)


def _particular_bar(figure: Figure, technique: t.Technique) -> str:
    if has(figure, s.tried(technique)):
        return "has tried that this turn"
    match technique:
        case t.ATTACK_DEFEND:
            return _first((has_stance(figure), "is already attacking and defending"))
        case t.BLINDFIGHTING:
            return _first(
                (not has(figure, s.BLINDED), "can see"),
                (has(figure, s.SENSING), "has already found the foe"),
            )
        case t.INSTANT_STAND:
            return _first((not has(figure, s.PRONE), "is not prone"))
        case t.LEAP:
            return _first(
                (has(figure, s.PRONE, s.HELD), "is not standing free"),
                (any(areas(figure)[leg].full for leg in LEGS), "has a useless leg"),
            )
        case t.HOLD:
            return _first((has(figure, s.HOLDING), "already has a hold"))
        case t.THROW:
            return _first((not has(figure, s.HOLDING), "needs a hold first"))
    return ""


def _first(*bars: tuple[bool, str]) -> str:
    return next((reason for applies, reason in bars if applies), "")
