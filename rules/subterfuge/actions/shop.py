"""Spending XP."""

from dataclasses import dataclass

from rules.actions import Action, Field, Form, Inputs, Pick, Preview, Text, Way
from rules.effects import Adjust, Effect, Give, Spend
from rules.fate import require_in_play
from rules.figures import gear_named
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.sheets import PoolRule
from rules.subterfuge.edges import GameSituation
from rules.subterfuge.gear import catalogue
from rules.subterfuge.house import MOST_HEALTH, HouseRules
from rules.subterfuge.odds import HIGHEST_STAT, LOWEST_STAT
from rules.subterfuge.sheet import MOST_SLOTS, Sheet
from rules.working import Headline, Term

XP = PoolRule("xp", "XP", "shop", awarded=True)


@dataclass(frozen=True, slots=True)
class Ware:
    price: int
    label: str


WARES = {
    "raise": Ware(1, "Raise the stat by 1"),
    "lower": Ware(1, "Lower the stat by 1"),
    "gear": Ware(2, "New gear"),
    "health": Ware(3, "+2 maximum Health"),
    "twice": Ware(4, "Use a skill twice a session"),
    "slot": Ware(5, "Another skill slot"),
}
# The rating that a ware turns, by how much, and the limits of that rating.
_TURNS = {
    "raise": ("stat", 1, LOWEST_STAT, HIGHEST_STAT),
    "lower": ("stat", -1, LOWEST_STAT, HIGHEST_STAT),
    "health": ("health", 2, 1, MOST_HEALTH),
    "slot": ("slots", 1, 0, MOST_SLOTS),
}


class ShopInputs(Inputs):
    ware: str = ""
    item: str = ""
    skill: str = ""


class Shop(Action[HouseRules, ShopInputs]):
    key = "shop"
    inputs = ShopInputs
    rolls = False

    def form(self, situation: GameSituation, subject: str) -> Form:
        sheet, has = Sheet.read(situation.actor.ratings), situation.actor.points(XP.name)
        wares = tuple((key, f"{ware.label} ({ware.price} XP)") for key, ware in WARES.items())
        names = tuple(gear.name for gear in catalogue(situation.house))
        fields: list[Field] = [Pick("ware", "Buy", wares), Text("item", "If gear, which", names)]
        if once := tuple((slot.key, slot.skill) for slot in sheet.skills if not slot.twice):
            fields.append(Pick("skill", "If a second use, of which skill", once, once[0][0]))
        record = f"{has + sheet.xp_spent} earned, {sheet.xp_spent} spent."
        return Form("Spend XP", tuple(fields), record)

    def preview(self, situation: GameSituation, inputs: ShopInputs) -> Preview:
        if not inputs.ware:
            return Preview((Way("Buy it"),))
        ware = _affordable(situation, inputs)
        return Preview((Way("Buy it", terms=(Term(f"{ware.label}, for {ware.price} XP"),)),))

    def run(self, situation: GameSituation, inputs: ShopInputs) -> Procedure:
        require_in_play(situation)
        who, price = situation.actor.key, _affordable(situation, inputs).price
        bought = _delivery(situation, inputs)
        yield Headline(f"spends {price} XP")
        return Outcome(
            effects=(Spend(who, XP.name, price), Adjust(who, ("xp_spent",), price), bought)
        )


def _affordable(situation: GameSituation, inputs: ShopInputs) -> Ware:
    actor, ware = situation.actor, WARES.get(inputs.ware)
    if ware is None:
        raise Refusal("Pick what to buy.", "ware")
    if (has := actor.points(XP.name)) < ware.price:
        raise Refusal(f"That takes {ware.price} XP, and {actor.name} has {has or 'none'}.", "ware")
    return ware


def _delivery(situation: GameSituation, inputs: ShopInputs) -> Effect:
    actor = situation.actor
    if inputs.ware == "gear":
        if not (name := inputs.item.strip()):
            raise Refusal("Name the gear.", "item")
        return Give(actor.key, gear_named(catalogue(situation.house), name))
    if inputs.ware == "twice":
        slot = Sheet.read(actor.ratings).slot(inputs.skill)
        if slot is None or not slot.skill or slot.twice:
            raise Refusal("That needs a skill that has only one use.", "ware")
        return Adjust(actor.key, ("twice", slot.key), 1)
    rating, by, low, high = _TURNS[inputs.ware]
    if not low <= actor.ratings.get(rating, 0) + by <= high:
        raise Refusal(f"That would go outside {low} to {high}.", "ware")
    return Adjust(actor.key, (rating,), by)
