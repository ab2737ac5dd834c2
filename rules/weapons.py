"""What handling a weapon has in common, whichever game gives its numbers."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from rules.actions import Action, Form, Inputs, Situation
from rules.effects import Load, lift
from rules.fate import require_in_play
from rules.figures import Figure, Gear
from rules.house import House
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.settled import once
from rules.words import counted
from rules.working import Headline

UNARMED = "unarmed"  # the key of bare hands, which nobody carries


class WeaponNumbers(BaseModel):
    """What a carried weapon keeps in `Gear.weapon`. Each game adds its own numbers."""

    model_config = ConfigDict(frozen=True)

    version: int = 1

    @classmethod
    def of(cls, gear: Gear) -> Self:
        return once(gear.weapon, cls, cls.model_validate, gear.weapon)


def carried_weapon(figure: Figure, key: str) -> Gear:
    gear = figure.item(key)
    if gear is None or not gear.weapon:
        raise Refusal(f"{figure.name} has no such weapon.", "subject")
    return gear


def require_loaded(gear: Gear) -> None:
    if gear.ammo == 0:
        raise Refusal(f"The {gear.name} is empty. Reload it first.")


def require_rounds(
    action: Action[Any, Any], actor: Figure, inputs: Inputs, promised: int = 0
) -> None:
    """Refuse, before any dice, more shots than the weapon holds. `promised` ones still wait."""
    gear = actor.item(inputs.subject) if action.uses_ammo else None
    if gear is None or not gear.ammo:  # the action itself refuses an empty one
        return
    shots, left = len(action.split(inputs)), max(0, gear.ammo - promised)
    if not left:
        raise Refusal(f"The {gear.name}’s last round is in an attack that is not settled yet.")
    if shots > left:
        rounds = counted(left, "round")
        raise Refusal(f"The {gear.name} has {rounds} left, too few for {shots} targets.")


def attack_headline(actor: Figure, gear: Gear, target: Figure | None, *, shot: bool) -> Headline:
    text = f"{'shoots at' if shot else 'attacks'} {target.name if target else 'something'}"
    # An opponent's weapon would give its numbers away.
    if actor.open_sheet and gear.key != UNARMED:
        text += f" with the {gear.name}"
    return Headline(text)


class Reload(Action[House, Inputs]):
    key = "reload"
    inputs = Inputs
    rolls = False
    button = "Reload"

    def __init__(self, ends: Sequence[str] = ()) -> None:
        """`ends` names the conditions that the game ends whenever a figure acts."""
        self.ends = ends

    def form(self, situation: Situation[House], subject: str) -> Form:
        gear = carried_weapon(situation.actor, subject)
        return Form(f"Reload the {gear.name}", help="Takes an action.")

    def run(self, situation: Situation[House], inputs: Inputs) -> Procedure:
        require_in_play(situation)
        actor = situation.actor
        gear = None if inputs.subject == UNARMED else carried_weapon(actor, inputs.subject)
        if gear is None or gear.capacity is None:
            raise Refusal("That weapon takes no ammunition.", "subject")
        if (gear.ammo or 0) >= gear.capacity:
            raise Refusal(f"The {gear.name} is already full.")
        yield Headline(f"reloads the {gear.name}" if actor.open_sheet else "reloads")
        return Outcome(effects=(*lift(actor, *self.ends), Load(gear.key, gear.capacity)))
