"""The 24 printed items, and the numbers that a carried one keeps."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from rules.figures import Figure, Gear
from rules.subterfuge.house import TRIP_MINE, HouseRules
from rules.weapons import UNARMED, WeaponNumbers, carried_weapon

PISTOL = "Pistol (Silenced)"
STARTING_GEAR = ("Fancy Clothes", PISTOL, "Spy Watch")
FIRST_AID = 8
GADGETS_EACH = 2


class Weapon(WeaponNumbers):
    """A gun's ammo is 1 or 0: nobody counts bullets."""

    damage: int
    kind: Literal["melee", "gun", "grenade"] = "melee"
    splits: bool = False
    stuns: bool = False
    spoiled: bool = False


class Use(StrEnum):
    GADGETS = "gadgets"
    FIRST_AID = "first_aid"
    GAS = "gas"
    SMOKE = "smoke"
    MINE = "mine"
    AMMO = "ammo"
    PAPERS = "papers"
    SERUM = "serum"
    SEAL = "seal"


class Traits(BaseModel):
    """Kept in `Gear.traits`."""

    model_config = ConfigDict(frozen=True)

    version: int = 1
    use: Use | None = None
    offered: tuple[str, ...] = ()  # gadgets
    fitted: tuple[str, ...] = ()
    armed: bool = False


def traits_of(gear: Gear) -> Traits:
    return Traits.model_validate(gear.traits or {})


def retrait(gear: Gear, **changes: Any) -> dict[str, Any]:
    return traits_of(gear).model_copy(update=changes).model_dump(mode="json")


def armed(name: str, text: str, weapon: Weapon) -> Gear:
    ammo = {"melee": None, "gun": 1, "grenade": 2}[weapon.kind]
    description = f"Damage {weapon.damage}. {text}".strip()
    return Gear(name, description, weapon=weapon.model_dump(), ammo=ammo, capacity=ammo)


def _tool(name: str, text: str, use: Use, uses: int | None = None, *offered: str) -> Gear:
    traits = Traits(use=use, offered=offered).model_dump(mode="json")
    return Gear(name, text, traits=traits, ammo=uses, capacity=uses)


SMOKE_GRENADE = _tool("Smoke Grenade", "A cloud that is hard to see in.", Use.SMOKE, 1)
_WATCH = ("Tracker", "Remote detonator", "Radio", "Laser cutter", "Data downloader", "Camera")
_CAR = (
    "Ejector seats", "Rocket launchers", "Boat mode", "Bullet-proofing",
    "Self-driving", "Boosters", "Computer",
)  # fmt: skip
_EQUIPMENT = (
    _tool("Spy Watch", "Has room for two gadgets.", Use.GADGETS, None, *_WATCH),
    _tool("Spy Car", "Has room for two gadgets.", Use.GADGETS, None, *_CAR),
    Gear("Bullet-proof Suit", "Takes 2 off the damage of an attack.", armour=2, worn=True),
    _tool(
        "Tear Gas / Smoke Bomb", "A cloud that is hard to see in. Gas does 1 a turn.", Use.GAS, 1
    ),
    _tool(TRIP_MINE.name, f"Does {TRIP_MINE.damage}, by its beam or by remote.", Use.MINE, 1),
    _tool("Extra Ammo", "Refills one empty gun, yours or a found one.", Use.AMMO, 1),
    _tool("Fake IDs", "Three sets of papers from one organisation or country.", Use.PAPERS, 3),
    _tool("Truth Serum", "No lies for 15 minutes, though things may go unsaid.", Use.SERUM, 1),
    _tool("Gas Mask", "Keeps out gases for an hour.", Use.SEAL, 1),
    _tool(
        "Space Suit", "Keeps out anything, even vacuum. Each use is an hour of air.", Use.SEAL, 2
    ),
    Gear("Discreet Recorder", "An everyday object that takes sound, video or both."),
    Gear("Bug Detector", "Points out recorders and other electronics."),
    Gear("Earpiece", "Keeps you in touch within 150 ft."),
    Gear("Fancy Clothes", "Right for any casino."),
    Gear("Poison Kit", "Doses, each with its antidote."),
    Gear("Diving Kit", "A wetsuit, fins and an air tank."),
    Gear("Binoculars", "They take photographs too."),
    Gear("Suitcase of Cash", "Used notes, in no sequence."),
)


def catalogue(house: HouseRules) -> tuple[Gear, ...]:
    does = house.damage
    return (
        armed(
            PISTOL, "A shot may go unheard, or unplaced.", Weapon(damage=does.pistol, kind="gun")
        ),
        armed(
            "SMG",
            "At one target, or shared among several.",
            Weapon(damage=does.smg, kind="gun", splits=True),
        ),
        armed(
            "Collapsible Sniper Rifle",
            "Travels in pieces, inside other things.",
            Weapon(damage=does.sniper_rifle, kind="gun"),
        ),
        armed("Stun Baton", "A hit stuns for a turn.", Weapon(damage=does.stun_baton, stuns=True)),
        armed("Grenades", "Thrown up to 30 ft.", Weapon(damage=does.grenade, kind="grenade")),
        _tool("First Aid Kit", f"Heals {FIRST_AID}.", Use.FIRST_AID, house.first_aid_uses),
        *_EQUIPMENT,
    )


def carried_arms(figure: Figure) -> list[tuple[Gear, Weapon]]:
    return [(gear, Weapon.of(gear)) for gear in figure.gear if gear.weapon]


def arms(figure: Figure, house: HouseRules) -> list[tuple[Gear, Weapon]]:
    """Everything that a figure can attack with, bare hands last."""
    return [*carried_arms(figure), wielded(figure, house, UNARMED)]


def guns(figure: Figure) -> list[tuple[Gear, Weapon]]:
    return [(gear, weapon) for gear, weapon in carried_arms(figure) if weapon.kind == "gun"]


def wielded(figure: Figure, house: HouseRules, key: str) -> tuple[Gear, Weapon]:
    if key == UNARMED:
        fists = Weapon(damage=house.damage.unarmed)
        return Gear("Bare hands", key=UNARMED, weapon=fists.model_dump()), fists
    gear = carried_weapon(figure, key)
    return gear, Weapon.of(gear)


def spare_ammo(figure: Figure) -> Gear | None:
    return next((g for g in figure.gear if g.ammo and traits_of(g).use == Use.AMMO), None)
