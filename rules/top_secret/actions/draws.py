"""Dice that set a number and test nothing: attributes, Luck and initiative."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import Action, Form, Inputs, Secrecy, TurnOrder
from rules.dice import Dice
from rules.effects import Effect, Gain, Rank, Rate
from rules.procedure import Outcome, Procedure, Roll, roll
from rules.top_secret.bout import GameSituation
from rules.top_secret.house import PRIMARIES, HouseRules
from rules.top_secret.inputs import LUCK
from rules.top_secret.sheet import Sheet
from rules.top_secret.techniques import SLOWNESS
from rules.working import Die, Headline, Line, Term, result, show


class RollAttributes(Action[HouseRules, Inputs]):
    key = "attributes"
    inputs = Inputs
    button = "Roll all five"
    fixed_form = Form(
        "Roll attributes",
        help="Five d6 for the tens, then five d10 for the units, and 10 more on each.",
    )

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        who, count = situation.actor.key, len(PRIMARIES)
        yield Headline("rolls attributes")
        tens = yield from roll(Roll("tens", who, Dice(count), "for the tens"))
        units = yield from roll(Roll("units", who, Dice(count, 10), "for the units"))
        effects: list[Effect] = []
        told = []
        for name, ten, unit in zip(PRIMARIES, tens.values, units.values, strict=True):
            value, dice = 10 * ten + unit % 10 + 10, (Die(ten), Die(unit % 10, 10))
            yield Line(f"+ 10 = {value}", name, dice, tens.typed or units.typed, about=(who,))
            effects += [Rate(who, (group, name), value) for group in ("attributes", "rolled")]
            told.append(f"{name} {value}")
        yield result("rolls attributes")
        yield result("rolls attributes", ", ".join(told), about=(who,))
        return Outcome(effects=tuple(effects))


class RollLuck(Action[HouseRules, Inputs]):
    key = "luck"
    inputs = Inputs
    gm_only = True
    button = "Roll"
    fixed_form = Form("Roll for Luck", secrecy=Secrecy.SECRET)

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        who, frame = situation.actor.key, situation.house.frame
        yield Headline("is dealt some Luck")
        faces = yield from roll(Roll("luck", who, Dice(1, frame.luck_die), "for Luck Points"))
        points, dice = faces.values[0] + frame.luck_bonus, show(faces, frame.luck_die, bool)
        yield Line(f"+ {frame.luck_bonus} = {points}", dice=dice, typed=faces.typed, gm_only=True)
        yield result("is dealt some Luck")
        yield replace(result(f"is dealt {points} Luck"), gm_only=True)
        return Outcome(effects=(Gain(who, LUCK.name, points),), quiet=True)


class InitiativeInputs(Inputs):
    slow: bool = False


class RollInitiative(TurnOrder[HouseRules, InitiativeInputs]):
    key = "initiative"
    inputs = InitiativeInputs
    button = "Roll"
    fixed_form = Form("Initiative")

    def run(self, situation: GameSituation, inputs: InitiativeInputs) -> Procedure:
        who = situation.actor.key
        bonus = Sheet(situation.actor.ratings, situation.house).attribute("DEX") // 10
        yield Headline("rolls initiative")
        faces = yield from roll(Roll("initiative", who, Dice(1, 10), "for initiative"))
        total = faces.values[0] + bonus - SLOWNESS * inputs.slow

        def working() -> Iterator[Line]:
            slow = (Term(f"− {SLOWNESS} slow", harm=True),) * inputs.slow
            terms = (Term(f"+ {bonus} for DEX"), *slow, Term(f"= {total}"))
            yield Line(dice=show(faces, 10, bool), typed=faces.typed, terms=terms, about=(who,))
            yield result("rolls initiative")
            yield result(f"rolls {total} for initiative", about=(who,))

        yield working
        return Outcome(effects=(Rank(who, total),), quiet=True)
