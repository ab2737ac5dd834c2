"""Wound levels, what they cost, and the armour that keeps them off."""

from rules.effects import Effect, Mend
from rules.figures import BODY, Figure
from rules.healing import Recovery
from rules.impossible_missions.conditions import COVER
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tables import PRINTED
from rules.sheets import Level, Track, Vitals
from rules.words import signed

FATAL = len(PRINTED.wounds)


def level_of(figure: Figure) -> int:
    return min(figure.wounds.get(BODY, 0), FATAL)


def wound_name(level: int) -> str:
    if level == 0:
        return "No wound"
    return "Fatal wound" if level == FATAL else f"{PRINTED.wounds[level - 1].name} wound"


def penalty(level: int, house: HouseRules) -> int:
    """Added to every difficulty. Someone still acting with a fatal wound counts it as Deep."""
    printed = PRINTED.wounds[level - 1].penalty if level else 0
    return house.deep_wound_penalty if printed is None else printed


def protection(figure: Figure) -> list[tuple[str, int]]:
    """The sources of armour dice: the best armour worn, and any cover."""
    worn, cover = figure.best_armour, figure.value_of(COVER)
    armour = [(worn.name, worn.armour)] if worn else []
    return [*armour, ("Cover", cover)] if cover > 0 else armour


def spare(figure: Figure) -> tuple[Effect, ...]:
    return (Mend(figure.key, BODY, FATAL - 1),) if level_of(figure) == FATAL else ()


def track(house: HouseRules) -> Track:
    levels = (
        Level(wound.name, signed(penalty(level, house)), house=wound.penalty is None)
        for level, wound in enumerate(PRINTED.wounds[:-1], 1)
    )
    # The chart ends in Dead, but that is for the GM to say.
    return Track(BODY, "Wounds", (Level("Unhurt"), *levels, Level("Fatal")), noun="wound")


def vitals(figure: Figure, house: HouseRules) -> Vitals:
    level = level_of(figure)
    harm = wound_name(level) if level else "Unhurt"
    if level < FATAL and (hindrance := penalty(level, house)):
        harm += f", {signed(hindrance)}"
    armour = " + ".join(f"{name} {dice}" for name, dice in protection(figure))
    return Vitals(harm, armour or "None", Sheet.read(figure.ratings).summary())


def recovery(house: HouseRules) -> Recovery:
    days = house.healing_days
    return Recovery.in_days(days.flesh, days.light, days.serious, days.deep, worst=FATAL - 1)
