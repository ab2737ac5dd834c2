"""The rules reference. The troops are left out, since their numbers are the GM's."""

from rules.planner.rolls import action_chance
from rules.rhand.house import HIGHEST_LEVEL, HouseRules
from rules.sheets import Reference

_SHARES = (
    ("Attacks, damage and healing", "Played from the book"),
    ("Combat Value", "Worked out from the book, and typed on the sheet"),
    ("Injuries", "Written on the sheet in your own words"),
    ("Turn order", "Kept by the fight tracker, highest Combat Value first"),
)


def tables(house: HouseRules) -> tuple[Reference, ...]:
    chances = ((level, action_chance(house.base_odds, level)) for level in range(HIGHEST_LEVEL + 1))
    return (
        Reference("Combat", ("What", "Where"), _SHARES),
        Reference(
            "Action/Reaction rolls",
            ("Level", "Chance", "Succeeds on"),
            tuple((str(level), f"{each}%", f"00 to {each - 1:02}") for level, each in chances),
            f"Base Odds {house.base_odds} × the level, with level 0 counting as 1. "
            "Base Odds can be changed for any roll.",
            house=True,
        ),
    )
