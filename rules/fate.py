"""The dice never kill unasked: in every game, a fatal result goes to the GM."""

from collections.abc import Callable
from typing import Any

from rules.actions import Action, Form, Inputs, Situation
from rules.effects import Befall, Effect
from rules.figures import Figure, Status
from rules.house import House
from rules.procedure import GM, Decision, Option, Outcome, Procedure, decide, look
from rules.refusal import Refusal
from rules.working import Headline, result

_OPTIONS = (
    Option("dead", "Dead", "The dice stand"),
    Option("dying", "Dying", "Treatment may still come in time"),
    Option("captured", "Captured", "Barely alive, and in enemy hands"),
    Option("overruled", "Overruled", "Barely alive, and still in play"),
)
_FATES = {
    "dead": (Status.DEAD, "Dead", result("is dead")),
    "dying": (Status.DYING, "Dying", result("is dying", "Needs treatment", harm=True)),
    "captured": (Status.CAPTURED, "Captured", result("is captured", "Barely alive", harm=True)),
    "overruled": (Status.ACTIVE, "Survives", result("survives", "Barely alive", harm=True)),
}


def require_in_play(situation: Situation[Any]) -> None:
    """Refuse an actor who is out of action, unless the GM says otherwise."""
    if not situation.by_gm:
        require_in_action(situation.actor)


def require_in_action(actor: Figure) -> None:
    if actor.out_of_action:
        raise Refusal(f"{actor.name} is {actor.out_of_action}. Only the GM can change that.")


class Fate(Action[House, Inputs]):
    key = "fate"
    inputs = Inputs
    rolls = False
    gm_only = True
    single = True
    button = "Decide"

    def __init__(self, spare: Callable[[Figure], tuple[Effect, ...]]) -> None:
        """`spare` gives the effects that leave a figure just short of fatal harm in its game."""
        self.spare = spare

    def form(self, situation: Situation[House], subject: str) -> Form:
        return Form(f"The fate of {situation.actor.name}")

    def run(self, situation: Situation[House], inputs: Inputs) -> Procedure:
        victim = situation.actor
        yield Headline("is at death’s door")
        title = f"Is this the end of {victim.name}?"
        choice = yield from decide(Decision("fate", GM, title, _OPTIONS, "The harm is fatal."))
        status, verdict, told = _FATES[choice.option]
        yield Headline(told.lead)
        yield told
        victim = yield from look("victim", victim)
        effects = self.spare(victim) if status in (Status.CAPTURED, Status.ACTIVE) else ()
        if victim.status != status:
            effects += (Befall(victim.key, status),)
        return Outcome(verdict, effects)

    def lapsed(self, then: Figure, now: Figure) -> str:
        if now.status != then.status:
            return f"is {now.out_of_action or 'back in play'}"
        # Harm can be fatal with nothing to `spare`, as a further hit on a ruined limb is.
        healed = any(now.wounds.get(place, 0) < level for place, level in then.wounds.items())
        saved = (healed or self.spare(then)) and not self.spare(now)
        return "no longer has fatal harm" if saved else ""
