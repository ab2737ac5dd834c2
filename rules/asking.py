"""A player's request for points that only the GM awards."""

from rules.actions import Action, Form, Inputs, Situation
from rules.effects import Gain
from rules.figures import Figure
from rules.house import House
from rules.procedure import GM, Decision, Option, Outcome, Procedure, decide
from rules.refusal import Refusal
from rules.working import Headline, Line, result


class AskInputs(Inputs):
    """Its subject is the pool's name."""

    label: str = ""
    amount: int = 1
    reason: str = ""


class AskForPoints(Action[House, AskInputs]):
    """It has no form of its own: raising the pool by hand starts it."""

    key = "ask_for_points"
    inputs = AskInputs
    rolls = False
    button = "Ask the GM"

    def form(self, situation: Situation[House], subject: str) -> Form:
        raise Refusal("To ask the GM for points, tap + beside them on the sheet.")

    def lapsed(self, then: Figure, now: Figure) -> str:
        return ""  # points can be earned by someone who is then knocked out

    def run(self, situation: Situation[House], inputs: AskInputs) -> Procedure:
        actor = situation.actor
        if inputs.subject not in actor.pools or inputs.amount < 1 or not inputs.label:
            raise Refusal(f"{actor.name} has no such points to ask for.")
        points = f"{inputs.amount} {inputs.label}"
        yield Headline(f"asks for {points}")
        if inputs.reason:
            yield Line(inputs.reason)
        options = (Option("grant", f"Grant {points}"), Option("decline", "Decline"))
        choice = yield from decide(Decision("award", GM, f"{points} for {actor.name}?", options))
        if choice.option == "decline":
            yield result(f"asks for {points}", "Declined")
            return Outcome("Declined", private=True)
        yield result(f"is awarded {points}")
        gain = Gain(actor.key, inputs.subject, inputs.amount)
        return Outcome("Granted", (gain,), private=actor.secret)
