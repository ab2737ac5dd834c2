"""The small actions of a fight: aiming, dodging, reloading and taking cover."""

from rules.actions import Action, Form, Inputs, Number, Preview, TurnOrder, one_way
from rules.effects import Impose, Lift, Rank
from rules.fate import require_in_play
from rules.figures import Condition, Event
from rules.impossible_missions.actions.common import (
    EXTRA_ACTIONS,
    GameSituation,
    TurnInputs,
    actor_checks,
    aimed_target_field,
)
from rules.impossible_missions.checks import preview_results, roll_for_result
from rules.impossible_missions.conditions import (
    AIM,
    COVER,
    DODGE,
    FIRST_SHIFT,
    MOST_SHIFT,
    aim_at,
    lose_aim,
)
from rules.impossible_missions.house import HouseRules
from rules.procedure import Outcome, Procedure
from rules.targets import other_in_play
from rules.working import Headline, result


class AimInputs(Inputs):
    target: str = ""


class Aim(Action[HouseRules, AimInputs]):
    key = "aim"
    inputs = AimInputs
    rolls = False
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        text = "Lets you move the wound number of your next shot. Any other action spoils it."
        return Form("Aim", (aimed_target_field(situation),), text)

    def preview(self, situation: GameSituation, inputs: AimInputs) -> Preview:
        return one_way("Aim", f"Shift by up to {self._shift(situation, inputs)}")

    def run(self, situation: GameSituation, inputs: AimInputs) -> Procedure:
        require_in_play(situation)
        actor, target = situation.actor, other_in_play(situation, inputs.target)
        shift = self._shift(situation, inputs)
        deed = f"aims at {target.name}"
        yield Headline(deed)
        yield result(deed)
        yield result(deed, f"May shift the wound by {shift}", about=(actor.key,))
        aim = Condition(AIM, f"Aiming at {target.name}", shift, target.key, Event.FIGHT_END)
        return Outcome(effects=(Impose(actor.key, aim),))

    def _shift(self, situation: GameSituation, inputs: AimInputs) -> int:
        so_far = aim_at(situation.actor, inputs.target)
        return min(so_far + 1, MOST_SHIFT) if so_far else FIRST_SHIFT


class Dodge(Action[HouseRules, TurnInputs]):
    key = "dodge"
    inputs = TurnInputs
    fixed_form = Form(
        "Dodge",
        (EXTRA_ACTIONS,),
        "Your AGL result adds to the difficulty of attacks on you until your next turn.",
        rating=("attributes", "AGL"),
    )

    def preview(self, situation: GameSituation, inputs: TurnInputs) -> Preview:
        checks = actor_checks(situation, inputs, "AGL")
        return preview_results(checks, "Added to the difficulty", "Dodge")

    def run(self, situation: GameSituation, inputs: TurnInputs) -> Procedure:
        require_in_play(situation)
        actor = situation.actor
        (check,) = actor_checks(situation, inputs, "AGL")
        yield Headline(f"dodges with {check}" if actor.open_sheet else "dodges")
        rolled = yield from roll_for_result(actor, check, "to dodge")
        yield result("dodges")
        upshot = f"+{rolled} difficulty to be hit" if rolled else "No harder to hit"
        yield result("dodges", upshot, about=(actor.key,))
        # Imposed even at 0, or its absence would tell everyone what an opponent rolled.
        dodge = Impose(actor.key, Condition(DODGE, "Dodging", rolled, until=Event.NEXT_TURN))
        return Outcome(
            f"Dodge {rolled}" if actor.open_sheet else "Dodging", (*lose_aim(actor), dodge)
        )


class Initiative(TurnOrder[HouseRules, TurnInputs]):
    key = "initiative"
    inputs = TurnInputs
    fixed_form = Form("Turn order", help="One AGL roll for the whole fight.")

    def preview(self, situation: GameSituation, inputs: TurnInputs) -> Preview:
        return preview_results(actor_checks(situation, inputs, "AGL"), "Initiative")

    def run(self, situation: GameSituation, inputs: TurnInputs) -> Procedure:
        (check,) = actor_checks(situation, inputs, "AGL")
        yield Headline("rolls AGL for turn order")
        key = situation.actor.key
        rolled = yield from roll_for_result(situation.actor, check, "for turn order")
        yield result("rolls for turn order")
        yield result("rolls for turn order", f"Initiative {rolled}", about=(key,))
        return Outcome(effects=(Rank(key, rolled),), quiet=True)


class CoverInputs(Inputs):
    value: int = 0


class Cover(Action[HouseRules, CoverInputs]):
    key = "cover"
    inputs = CoverInputs
    rolls = False
    gm_only = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        return Form("Cover", (self._field(situation),), "Adds to any armour worn. 0 ends it.")

    def preview(self, situation: GameSituation, inputs: CoverInputs) -> Preview:
        return one_way("Give cover" if inputs.value else "End cover")

    def run(self, situation: GameSituation, inputs: CoverInputs) -> Procedure:
        actor, dice = situation.actor, self._field(situation).check(inputs.value)
        if not dice:
            yield Headline("leaves cover")
            yield result("leaves cover")
            return Outcome(effects=(Lift(actor.key, COVER),))
        yield Headline("takes cover")
        yield result("takes cover")
        yield result("takes cover", f"+{dice} armour", about=(actor.key,))
        return Outcome(effects=(Impose(actor.key, Condition(COVER, "In cover", dice)),))

    def _field(self, situation: GameSituation) -> Number:
        return Number("value", "Extra armour dice", 0, 20, situation.actor.value_of(COVER) or 2)
