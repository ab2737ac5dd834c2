"""Spending XP."""

from dataclasses import dataclass

from rules.actions import Action, Field, Form, Inputs, Number, Pick, Preview, Way, one_way
from rules.catalogue import catalogue_field, did_you_mean, near_matches, some, what_it_does
from rules.effects import Adjust, Effect, Give, Spend
from rules.fate import require_in_play
from rules.figures import Gear, gear_named
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.sheets import PoolRule
from rules.subterfuge.edges import GameSituation
from rules.subterfuge.gear import catalogue
from rules.subterfuge.house import MOST_HEALTH, HouseRules
from rules.subterfuge.odds import HIGHEST_STAT, LOWEST_STAT
from rules.subterfuge.sheet import MOST_SLOTS, Sheet
from rules.working import Headline, Term, result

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


_NUMBER = Number("number", "If gear, how many", 1, 10, 1)
AS_WRITTEN = "as_written"  # the way to buy a name of one's own that is near the catalogue's


class ShopInputs(Inputs):
    ware: str = ""
    item: str = ""
    number: int = 1
    skill: str = ""


class Shop(Action[HouseRules, ShopInputs]):
    key = "shop"
    inputs = ShopInputs
    rolls = False

    def form(self, situation: GameSituation, subject: str) -> Form:
        sheet, has = Sheet.read(situation.actor.ratings), situation.actor.points(XP.name)
        wares = tuple((key, f"{ware.label} ({ware.price} XP)") for key, ware in WARES.items())
        which = catalogue_field("item", "If gear, which", catalogue(situation.house))
        fields: list[Field] = [Pick("ware", "Buy", wares), which, _NUMBER]
        if once := tuple((slot.key, slot.skill) for slot in sheet.skills if not slot.twice):
            fields.append(Pick("skill", "If a second use, of which skill", once, once[0][0]))
        record = f"{has + sheet.xp_spent} earned, {sheet.xp_spent} spent."
        return Form("Spend XP", tuple(fields), record)

    def preview(self, situation: GameSituation, inputs: ShopInputs) -> Preview:
        if not inputs.ware:
            return one_way("Buy it")
        cost = f"for {_price(situation, inputs)} XP"
        if inputs.ware != "gear" or not (name := inputs.item.strip()):
            return one_way("Buy it", f"{WARES[inputs.ware].label}, {cost}")

        def way(label: str, key: str, gear: Gear) -> Way:
            does = what_it_does(gear) or "Not in the catalogue, so it has no attack or other rules."
            bill = f"{some(inputs.number, gear.name)}, {cost}."
            return Way(label, key, (Term(bill), Term(does)))

        on_sale = catalogue(situation.house)
        if near := near_matches(on_sale, name):
            ways = (way(f"Buy the {gear.name}", gear.name, gear) for gear in near)
            return Preview((*ways, way("Buy it as written", AS_WRITTEN, Gear(name))))
        return Preview((way("Buy it", "", gear_named(on_sale, name)),))

    def run(self, situation: GameSituation, inputs: ShopInputs) -> Procedure:
        require_in_play(situation)
        who, price = situation.actor.key, _price(situation, inputs)
        if inputs.ware == "gear":
            gear = _gear(situation, inputs)
            bought: tuple[Effect, ...] = (Give(who, gear),) * inputs.number
            what = some(inputs.number, gear.name)
        else:
            bought, what = (_improvement(situation, inputs),), WARES[inputs.ware].label
        yield Headline(f"spends {price} XP")
        yield result(f"spends {price} XP", what, about=(who,))
        return Outcome(
            effects=(Spend(who, XP.name, price), Adjust(who, ("xp_spent",), price), *bought),
            private=situation.actor.secret,
        )


def _price(situation: GameSituation, inputs: ShopInputs) -> int:
    actor, ware = situation.actor, WARES.get(inputs.ware)
    if ware is None:
        raise Refusal("Pick what to buy.", "ware")
    price = ware.price * (_NUMBER.check(inputs.number) if inputs.ware == "gear" else 1)
    if (has := actor.points(XP.name)) < price:
        raise Refusal(f"That takes {price} XP, and {actor.name} has {has or 'none'}.", "ware")
    return price


def _gear(situation: GameSituation, inputs: ShopInputs) -> Gear:
    if not (name := inputs.item.strip()):
        raise Refusal("Name the gear.", "item")
    on_sale = catalogue(situation.house)
    near = {gear.name: gear for gear in near_matches(on_sale, name)}
    if not near or inputs.way == AS_WRITTEN:
        return gear_named(on_sale, name)
    if inputs.way not in near:
        raise Refusal(did_you_mean(near.values()), "item")
    return near[inputs.way]


def _improvement(situation: GameSituation, inputs: ShopInputs) -> Effect:
    actor = situation.actor
    if inputs.ware == "twice":
        slot = Sheet.read(actor.ratings).slot(inputs.skill)
        if slot is None or not slot.skill or slot.twice:
            raise Refusal("That needs a skill that has only one use.", "ware")
        return Adjust(actor.key, ("twice", slot.key), 1)
    rating, by, low, high = _TURNS[inputs.ware]
    if not low <= actor.ratings.get(rating, 0) + by <= high:
        raise Refusal(f"That would go outside {low} to {high}.", "ware")
    return Adjust(actor.key, (rating,), by)
