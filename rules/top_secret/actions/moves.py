"""What needs no check: getting up, letting go, picking up, reloading and circumstances."""

from dataclasses import replace
from typing import Any

from rules.actions import Action, Form, Inputs, Preview, Several, Situation, Way
from rules.fate import require_in_play
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.top_secret import states as s
from rules.top_secret import turn
from rules.top_secret.bout import Bout, GameSituation
from rules.top_secret.gear import dropped, set_dropped, wielded
from rules.top_secret.house import HouseRules
from rules.weapons import Reload
from rules.working import Headline

STAND, LET_GO = "stand", "let_go"
_PLIGHTS = (s.PRONE, s.BLINDED, s.SURPRISED, s.STUNNED, s.SLOW)


class Move(Action[HouseRules, Inputs]):
    """Its subject is `STAND`, `LET_GO` or the key of something dropped."""

    key = "move"
    inputs = Inputs
    rolls = False

    def form(self, situation: GameSituation, subject: str) -> Form:
        return Form({STAND: "Stand up", LET_GO: "Let go"}.get(subject, "Pick it up"))

    def preview(self, situation: GameSituation, inputs: Inputs) -> Preview:
        return Preview((Way(self.form(situation, inputs.subject).title),))

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        require_in_play(situation)
        actor, bout = situation.actor, Bout(situation)
        gear = actor.item(inputs.subject)
        if inputs.subject == LET_GO and s.has(actor, s.HOLDING):
            yield Headline("lets go")
            bout.let_go(actor.key)
            return Outcome(effects=tuple(bout.effects))
        yield from turn.require(situation, turn.bar_to_acting(actor))
        if inputs.subject == STAND and s.has(actor, s.PRONE):
            yield Headline("stands up")
            bout.lift(actor.key, s.PRONE)
        elif gear and dropped(gear):
            yield Headline("picks up a weapon")
            bout.effects.append(set_dropped(gear, down=False))
        else:
            raise Refusal(f"{actor.name} has no need to do that.")
        bout.impose(actor.key, s.ATTACKED)
        return Outcome(effects=tuple(bout.effects))


class ReloadGun(Reload):
    """The shared reload, which here also takes the turn's action."""

    def run(self, situation: Situation[Any], inputs: Inputs) -> Procedure:
        actor, bout = situation.actor, Bout(situation)
        wielded(actor, inputs.subject)  # refuses one that is on the floor
        outcome = yield from super().run(situation, inputs)
        yield from turn.require(situation, turn.bar_to_acting(actor))
        bout.impose(actor.key, s.ATTACKED)
        return replace(outcome, effects=(*outcome.effects, *bout.effects))


class PlightInputs(Inputs):
    plights: tuple[str, ...] = ()


class Plight(Action[HouseRules, PlightInputs]):
    key = "plight"
    inputs = PlightInputs
    rolls = False
    button = "Save"

    def form(self, situation: GameSituation, subject: str) -> Form:
        choices = tuple((each.name, each.label) for each in _PLIGHTS)
        now = tuple(each.name for each in _PLIGHTS if s.has(situation.actor, each))
        return Form("Circumstances", (Several("plights", "Tick what applies", choices, now),))

    def run(self, situation: GameSituation, inputs: PlightInputs) -> Procedure:
        actor, bout = situation.actor, Bout(situation)
        for each in _PLIGHTS:
            if each.name not in inputs.plights:
                bout.lift(actor.key, each)
            elif not s.has(actor, each):
                bout.impose(actor.key, each)
        if not bout.effects:
            raise Refusal("That changes nothing.")
        yield Headline("has a change of circumstances")
        return Outcome(effects=tuple(bout.effects))
