"""The game's conditions, and the unseen marks by which a fight is remembered."""

from dataclasses import replace

from rules.actions import Situation
from rules.effects import Effect, Impose
from rules.fate import require_in_play
from rules.figures import Condition, Event, Figure, Gear
from rules.procedure import Steps, look
from rules.refusal import Refusal
from rules.subterfuge.house import HouseRules
from rules.working import Line

ACTIONS_A_TURN = 2
AGENTS_GO, OPPONENTS_GO, SURPRISED_GO = 2, 1, 0  # initiative

DODGING = Condition("dodging", "Dodging", 1, until=Event.NEXT_TURN)
STUNNED = Condition("stunned", "Stunned", until=Event.TURN_END)
KNOCKED_OUT = Condition("knocked_out", "Knocked out", until=Event.FIGHT_END)
RESTRAINED = Condition("restrained", "Restrained", until=Event.MISSION_END)
SURPRISED = Condition("surprised", "Surprised", until=Event.INITIATIVE)
AMBUSHING = Condition("ambushing", "First attack misses", until=Event.FIGHT_END)
TRAITOR = Condition("traitor", "Traitor")
PROTECTED = Condition("protected", "Under protection", until=Event.MISSION_END)
# The value of these two is in turns, and of the next two in minutes.
IN_GAS = Condition("in_gas", "In tear gas", 3, until=Event.FIGHT_END)
IN_SMOKE = Condition("in_smoke", "In smoke", 3, until=Event.FIGHT_END)
SEALED = Condition("sealed", "Breathing clean air", 60, until=Event.MISSION_END)
TRUTHFUL = Condition("truthful", "Cannot lie", 15, until=Event.MISSION_END)

# It lasts until the turn's end, so what is done out of turn comes off the next one.
ACTED = Condition("acted", "", until=Event.TURN_END)
HURT = Condition("hurt", "", until=Event.FIGHT_END)
ENTERED = Condition("entered", "", until=Event.FIGHT_END)  # its value is the damage brought in


def fired(gun: Gear) -> Condition:
    return Condition(f"fired {gun.key}", "", until=Event.FIGHT_END)


def one_more(figure: Figure, condition: Condition) -> Impose:
    return Impose(figure.key, replace(condition, value=figure.value_of(condition.name) + 1))


def in_cloud(figure: Figure) -> bool:
    return any(figure.condition(cloud.name) for cloud in (IN_GAS, IN_SMOKE))


def held_by(figure: Figure) -> Condition | None:
    return next((c for c in (KNOCKED_OUT, STUNNED, RESTRAINED) if figure.condition(c.name)), None)


def require_able(situation: Situation[HouseRules]) -> None:
    """Refuse an actor who cannot act, unless the GM says otherwise."""
    require_in_play(situation)
    if (held := held_by(situation.actor)) and not situation.by_gm:
        name, state = situation.actor.name, held.label.lower()
        raise Refusal(f"{name} is {state}, and cannot act unless the GM says so.")


def take_action(figure: Figure) -> Steps[tuple[Effect, ...]]:
    """Count one of the turn's two. Like the turn order it is a guide, so a third is only told."""
    if not figure.fighting:
        return ()
    figure = yield from look(f"acting {figure.key}", figure)
    if figure.value_of(ACTED.name) >= ACTIONS_A_TURN:
        yield Line(f"{figure.name} has already taken both actions of this turn.")
    return (one_more(figure, ACTED),)
