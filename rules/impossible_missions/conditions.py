"""The conditions that this game's actions impose."""

from rules.effects import Effect, lift
from rules.figures import Figure

AIM = "aim"
COVER = "cover"
DODGE = "dodge"
FIRST_AID = "first_aid"
ON_FIRE = "on_fire"

FIRST_SHIFT = 2  # for one action's aim, or for great control
MOST_SHIFT = 5


def aim_at(actor: Figure, target: str) -> int:
    """How far the actor's aim may shift a damage number against this target."""
    aim = actor.condition(AIM)
    return actor.value_of(AIM) if aim and aim.target == target else 0


def lose_aim(actor: Figure) -> tuple[Effect, ...]:
    return lift(actor, AIM)
