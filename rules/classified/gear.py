"""Weapons and equipment: from the tables to a figure's hands."""

from rules.classified.house import HouseRules
from rules.classified.sheet import Sheet
from rules.classified.tables import HIGHEST_DF, MARKSMANSHIP, MARTIAL_ARTS, Equipment, Model
from rules.figures import Figure, Gear
from rules.house import offered, row_named
from rules.weapons import UNARMED, WeaponNumbers, carried_weapon


class Weapon(WeaponNumbers):
    df: int = 1
    skill: str = ""
    bands: dict[str, int] = {}  # the difficulty at each range; none, for melee

    @property
    def printed_skill(self) -> str:
        """What it is used with if its own skill is not to be had."""
        return MARKSMANSHIP if self.bands else MARTIAL_ARTS


_BARE_HANDS = Gear("Bare hands", key=UNARMED, weapon=Weapon().model_dump())


def damage_factor(gear: Gear, weapon: Weapon, wielder: Figure) -> int:
    melee_weapon = not weapon.bands and gear.key != UNARMED
    strong = melee_weapon and Sheet.read(wielder.ratings).stats["Brawn"] > weapon.df
    return min(weapon.df + strong, HIGHEST_DF)


def _armed(model: Model, house: HouseRules) -> Gear:
    weapon = Weapon(df=model.df, skill=model.skill, bands=model.bands)
    skill = weapon.skill or weapon.printed_skill
    if not row_named(house.all_skills, skill):  # its adding may have been undone
        skill = f"{weapon.printed_skill} (there is no skill called {skill})"
    description = f"{skill}, Damage Factor {weapon.df}."
    if weapon.bands:
        description += f" Difficulty by range: {', '.join(map(str, weapon.bands.values()))}."
    rounds = model.rounds
    return Gear(model.name, description, weapon=weapon.model_dump(), ammo=rounds, capacity=rounds)


def _equipment(item: Equipment) -> Gear:
    return Gear(item.name, item.description, armour=item.armour, worn=True if item.armour else None)


def catalogue(house: HouseRules) -> tuple[Gear, ...]:
    weapons = (_armed(model, house) for model in offered(house.weapons))
    return (*weapons, *map(_equipment, offered(house.equipment)))


def arms(figure: Figure) -> list[tuple[Gear, Weapon]]:
    """Everything that a figure can attack with, bare hands last."""
    carried = (*figure.gear, _BARE_HANDS)
    return [(gear, Weapon.of(gear)) for gear in carried if gear.weapon]


def wielded(figure: Figure, key: str) -> tuple[Gear, Weapon]:
    gear = _BARE_HANDS if key == UNARMED else carried_weapon(figure, key)
    return gear, Weapon.of(gear)
