"""What needs no check: getting up, letting go, picking up, reloading and a fighter's situation."""

from dataclasses import replace
from typing import Any

from rules.actions import Action, Form, Inputs, Preview, Several, Situation, one_way
from rules.fate import require_in_play
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.top_secret import states as s
from rules.top_secret import turn
from rules.top_secret.bout import Bout, GameSituation
from rules.top_secret.gear import dropped, named, set_dropped, wielded
from rules.top_secret.house import HouseRules
from rules.weapons import Reload
from rules.words import listed
from rules.working import Headline, result

STAND, LET_GO = "stand", "let_go"
# What the log says as each begins, and as it ends.
_PLIGHTS = {
    s.PRONE: ("is prone", "is standing"),
    s.BLINDED: ("cannot see", "can see again"),
    s.SURPRISED: ("is surprised", "is no longer surprised"),
    s.STUNNED: ("is stunned", "is no longer stunned"),
    s.SLOW: ("is slowed", "is no longer slowed"),
}


class Move(Action[HouseRules, Inputs]):
    """Its subject is `STAND`, `LET_GO` or the key of something dropped."""

    key = "move"
    inputs = Inputs
    rolls = False

    def form(self, situation: GameSituation, subject: str) -> Form:
        return Form({STAND: "Stand up", LET_GO: "Let go"}.get(subject, "Pick it up"))

    def preview(self, situation: GameSituation, inputs: Inputs) -> Preview:
        return one_way(self.form(situation, inputs.subject).title)

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        require_in_play(situation)
        actor, bout = situation.actor, Bout(situation)
        gear = actor.item(inputs.subject)
        if inputs.subject == LET_GO and s.has(actor, s.HOLDING):
            yield Headline("lets go")
            yield result("lets go")
            bout.let_go(actor.key)
            return Outcome(effects=tuple(bout.effects))
        yield from turn.require(situation, turn.bar_to_acting(actor))
        if inputs.subject == STAND and s.has(actor, s.PRONE):
            deed = "stands up"
            bout.lift(actor.key, s.PRONE)
        elif gear and dropped(gear):
            deed = f"picks up {named(actor, gear)}"
            bout.effects.append(set_dropped(gear, down=False))
        else:
            raise Refusal(f"{actor.name} has no need to do that.")
        yield Headline(deed)
        yield result(deed)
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
        return Form("Situation", (Several("plights", "Tick what applies", choices, now),))

    def run(self, situation: GameSituation, inputs: PlightInputs) -> Procedure:
        actor, bout = situation.actor, Bout(situation)
        news = []
        for each, (begins, ends) in _PLIGHTS.items():
            had, ticked = s.has(actor, each), each.name in inputs.plights
            if had and not ticked:
                bout.lift(actor.key, each)
                news.append(ends)
            elif ticked and not had:
                bout.impose(actor.key, each)
                news.append(begins)
        if not bout.effects:
            raise Refusal("That changes nothing.")
        deed = listed(news)
        yield Headline(deed)
        yield result(deed)
        return Outcome(effects=tuple(bout.effects))
