"""Every condition that close combat can leave on a fighter, and when each ends."""

from rules.figures import Condition, Event, Figure
from rules.top_secret.techniques import Technique


def _for_the_round(name: str, label: str = "") -> Condition:
    return Condition(name, label, until=Event.NEW_ROUND)


def _for_the_fight(name: str, label: str = "") -> Condition:
    return Condition(name, label, until=Event.FIGHT_END)


OUT = Condition("out", "Knocked out", until=Event.MISSION_END)
STUNNED = Condition("stunned", "Stunned", until=Event.TURN_END)
LOST_ACTION = Condition("lost_action", "Loses the next action", until=Event.TURN_END)
SLOW = Condition("slow", "Slow", until=Event.INITIATIVE)
SURPRISED = _for_the_round("surprised", "Surprised")
PRONE = _for_the_fight("prone", "Prone")
BLINDED = _for_the_fight("blinded", "Cannot see")
SENSING = _for_the_fight("sensing", "Blindfighting")
KEEN = _for_the_fight("keen", "First blind attack at full")
WARY = _for_the_fight("wary", "Expects a Drop")
ALERT = _for_the_fight("alert", "Alert to tricks")

# The two ends of a hold name each other in `target`.
HELD = _for_the_fight("held", "Held")
HELD_FAST = _for_the_fight("held_fast", "Held fast")
HOLDING = _for_the_fight("holding", "Holding")
GRIP = _for_the_fight("grip")  # its value is the location's digit

# How a fighter has used the turn. Outside a fight nobody counts.
ATTACKED = _for_the_round("attacked", "Has acted")
DEFENDED = _for_the_round("defended", "Has defended")
IDLE = _for_the_round("idle", "Turn used up")
NO_ATTACK = _for_the_round("no_attack", "No attack this turn")
SPLIT = _for_the_round("split", "Attack and defence at half")
BOTH = _for_the_round("both", "Attack and defence at full")
CARRIED = _for_the_round("carried", "Attack/Defend carried over")
TANGLED = _for_the_round("tangled", "First at half, second fails")
COUNTED = (ATTACKED, DEFENDED, IDLE, NO_ATTACK, SPLIT, BOTH, CARRIED, TANGLED)

FLOWING = _for_the_round("flowing", "Attack/Defend holds next turn")
LEAPT = _for_the_round("leapt", "Has leapt")
FLYING = _for_the_round("flying", "Next hit knocks back")
AMBUSH = _for_the_round("ambush", "Surprise attack ready")
RIPOSTE = _for_the_round("riposte", "Free attack")

# A run of attacks or defences that may go on. The value is how many have been made.
FLURRY = _for_the_round("flurry")
PARRIES = _for_the_round("parries")
EASY_ATTACK = _for_the_round("easy_attack", "Next attack skips its penalty")
EASY_DEFENCE = _for_the_round("easy_defence", "Next defence skips its penalty")


def moved(how: str, feet: int) -> Condition:
    """The feet are rolled in the open, so its label can hold them."""
    return Condition("moved", f"{how.capitalize()} {feet} ft", until=Event.TURN_END)


def tried(technique: Technique) -> Condition:
    return _for_the_round(f"tried_{technique.key}")


def tended(location: str) -> Condition:
    return Condition(f"tended_{location}", "")


def has(figure: Figure, *conditions: Condition) -> bool:
    """Whether it has any of them."""
    for held in figure.conditions:  # a forecast's hottest lines; `any` takes thrice as long
        for each in conditions:
            if each.name == held.name:
                return True
    return False


def partner(figure: Figure, condition: Condition) -> str:
    found = figure.condition(condition.name)
    return found.target if found else ""
