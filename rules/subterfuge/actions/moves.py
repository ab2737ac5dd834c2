"""Small moves with no dice."""

from rules.actions import Action, Form, Inputs, Preview, Way
from rules.effects import Impose, Load, Refit
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.results import named
from rules.subterfuge.conditions import IN_GAS, IN_SMOKE, SURPRISED, require_able, take_action
from rules.subterfuge.edges import GameSituation
from rules.subterfuge.gear import spare_ammo, wielded
from rules.subterfuge.house import HouseRules
from rules.working import Headline

MOVES = {"move": ("Move", "Up to 6 m"), "interact": ("Interact", "Use, stow or take out an item")}
PLIGHTS = {each.name: each for each in (SURPRISED, IN_GAS, IN_SMOKE)}


class Move(Action[HouseRules, Inputs]):
    """Move or Interact: nothing is settled but that an action has gone."""

    key = "move"
    inputs = Inputs
    rolls = False
    button = "Take the action"

    def form(self, situation: GameSituation, subject: str) -> Form:
        title, detail = MOVES.get(subject, MOVES["move"])
        return Form(title, help=f"{detail}.")

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        require_able(situation)
        yield Headline("handles an item" if inputs.subject == "interact" else "moves up to 6 m")
        return Outcome(effects=(yield from take_action(situation.actor)))


class Ready(Action[HouseRules, Inputs]):
    """Put a gun right: repair it if it is sabotaged, or else refill it from Extra Ammo."""

    key = "reload"
    inputs = Inputs
    rolls = False
    button = "Ready it"

    def form(self, situation: GameSituation, subject: str) -> Form:
        gear, _ = wielded(situation.actor, situation.house, subject)
        return Form(f"Ready the {gear.name}", help="Takes an action.")

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        require_able(situation)
        actor, spare = situation.actor, spare_ammo(situation.actor)
        gun, weapon = wielded(actor, situation.house, inputs.subject)
        name = named(actor, gun, "a gun")
        if weapon.spoiled:
            yield Headline(f"repairs {name}")
            mended = Refit(gun.key, {"weapon": weapon.model_dump() | {"spoiled": False}})
            return Outcome(effects=(mended, *(yield from take_action(actor))))
        if weapon.kind != "gun" or gun.ammo:
            raise Refusal("Only an empty gun can be reloaded.")
        if spare is None:
            raise Refusal(f"{actor.name} has no Extra Ammo.")
        yield Headline(f"reloads {name}")
        acted = yield from take_action(actor)
        return Outcome(effects=(Load(spare.key, -1), Load(gun.key, 1), *acted))


class Plight(Action[HouseRules, Inputs]):
    """The GM says that someone is surprised, or has walked into a cloud."""

    key = "plight"
    inputs = Inputs
    rolls = False
    gm_only = True
    fixed_form = Form(
        "Surprise or a cloud", help="Whoever is surprised goes last in the next fight."
    )

    def preview(self, situation: GameSituation, inputs: Inputs) -> Preview:
        return Preview(tuple(Way(each.label, name) for name, each in PLIGHTS.items()))

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        plight = PLIGHTS.get(inputs.way or SURPRISED.name)
        if plight is None:
            raise Refusal("Choose one of the buttons.")
        yield Headline(f"is {plight.label.lower()}")
        return Outcome(effects=(Impose(situation.actor.key, plight, obvious=True),))
