"""Weapons and equipment: from the tables to a figure's hands."""

from dataclasses import replace

from rules.figures import Figure, Gear
from rules.house import offered
from rules.impossible_missions.house import Equipment, HouseRules
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tables import PRINTED, Model
from rules.weapons import UNARMED, WeaponNumbers, carried_weapon


class Weapon(WeaponNumbers):
    rating: int = 0
    adds_strength: bool = False
    range: int | None = None

    @property
    def skill(self) -> str:
        return "Guns" if self.range else "Fighting"

    def damage_rating(self, wielder: Sheet) -> int:
        half_strength = (wielder.attributes["STR"] + 1) // 2
        return self.rating + (half_strength if self.adds_strength else 0)


def _armed(name: str, model: Model) -> Gear:
    kind = PRINTED.weapon_types[model.type]
    weapon = Weapon(rating=kind.rating, adds_strength=kind.adds_strength, range=model.range)
    facts = [model.type.capitalize(), model.action, f"damage rating {kind}"]
    if model.range:
        facts.append(f"range {model.range} m")
    description = ", ".join(filter(None, facts)) + "."
    return Gear(name, description, weapon=weapon.model_dump(), ammo=model.ammo, capacity=model.ammo)


def _equipment(item: Equipment) -> Gear:
    gear = _armed(item.name, item.weapon) if item.weapon else Gear(item.name)
    worn = True if item.armour else None
    return replace(gear, description=item.description, armour=item.armour, worn=worn)


_BARE_HANDS = replace(_armed("Punch or kick", Model(type="punch or kick")), key=UNARMED)


def catalogue(house: HouseRules) -> tuple[Gear, ...]:
    weapons = (_armed(model.name, model) for model in offered(house.weapons))
    return (*weapons, *map(_equipment, offered(house.equipment)))


def arms(figure: Figure) -> list[tuple[Gear, Weapon]]:
    """Everything that a figure can attack with, bare hands last."""
    carried = (*figure.gear, _BARE_HANDS)
    return [(gear, Weapon.of(gear)) for gear in carried if gear.weapon]


def wielded(figure: Figure, key: str) -> tuple[Gear, Weapon]:
    gear = _BARE_HANDS if key == UNARMED else carried_weapon(figure, key)
    return gear, Weapon.of(gear)
