"""Weapons and equipment, in the hand or on the floor."""

from rules.effects import Refit
from rules.figures import Figure, Gear
from rules.house import offered
from rules.refusal import Refusal
from rules.top_secret.house import HouseRules, Model
from rules.weapons import UNARMED, WeaponNumbers, carried_weapon

BARE_HANDS = Gear("Bare hands", key=UNARMED)


class Weapon(WeaponNumbers):
    die: int = 6
    skill: str = ""


def catalogue(house: HouseRules) -> tuple[Gear, ...]:
    equipment = (Gear(item.name, item.description) for item in offered(house.equipment))
    return (*map(_armed, offered(house.weapons)), *equipment)


def _armed(model: Model) -> Gear:
    description = f"1d{model.die} wounds, with {model.skill or 'a fighting style'}."
    weapon = Weapon(die=model.die, skill=model.skill)
    rounds = model.rounds
    return Gear(model.name, description, weapon=weapon.model_dump(), ammo=rounds, capacity=rounds)


def weapon_of(gear: Gear) -> Weapon | None:
    return Weapon.of(gear) if gear.weapon else None


def dropped(gear: Gear) -> bool:
    return bool(gear.traits and gear.traits.get("dropped"))


def set_dropped(gear: Gear, *, down: bool) -> Refit:
    return Refit(gear.key, {"traits": {"dropped": True} if down else None})


def to_hand(figure: Figure) -> list[Gear]:
    return [gear for gear in figure.gear if gear.weapon and not dropped(gear)]


def named(figure: Figure, gear: Gear) -> str:
    """What the table may call something that is seen to fall or be picked up."""
    return "a weapon" if gear.key in figure.concealed else f"the {gear.name}"


def wielded(figure: Figure, key: str) -> Gear:
    gear = BARE_HANDS if key in ("", UNARMED) else carried_weapon(figure, key)
    if dropped(gear):
        raise Refusal(f"The {gear.name} is on the floor. Pick it up first.")
    return gear
