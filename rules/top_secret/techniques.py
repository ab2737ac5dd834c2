"""The 14 printed techniques, and what the log and the reference say of their outcomes."""

from dataclasses import dataclass
from functools import cached_property

from rules.top_secret.grades import Grade

FURTHER = 10  # off each attack or defence after the first
KNOCK_OUT = -40  # in place of Stun's own modifier
SLOWNESS = 5
MULTIPLE_LEVEL = 2


@dataclass(frozen=True, eq=False)  # there is one of each, and identity is far quicker
class Technique:
    name: str
    purpose: str
    lucky_break: str
    success: str
    failure: str
    bad_break: str
    modifier: int = 0  # where one is printed

    @cached_property
    def key(self) -> str:
        return self.name.lower().replace(" ", "_").replace("/", "_")

    def outcome(self, grade: Grade) -> str:
        return str(getattr(self, grade))


_STUMBLE = "A miss and a stumble: slow next turn."

ATTACK_DEFEND = Technique(
    "Attack/Defend",
    "Strike and block, both at full",
    "Both at full, this turn and the next.",
    "One attack and one defence, both at full.",
    "The attack and the defence are both at half.",
    "The first of the two is at half, and the second fails.",
    -20,
)
BLINDFIGHTING = Technique(
    "Blindfighting",
    "Find unseen foes within 10 ft",
    "At half for the rest of the fight, and the first attack at full.",
    "At half for the rest of the fight.",
    "Still at quarter, until another try next turn.",
    "Still at quarter, and no attack this turn.",
)
DROP = Technique(
    "Drop",
    "Disarm a foe",
    "The foe lets go, and the item is there for the taking.",
    "The foe lets go. The GM says if anything breaks or goes off.",
    "A miss that gives the idea away, and uses up the turn.",
    "A miss that gives the idea away, uses up the turn and makes the next one slow.",
)
HOLD = Technique(
    "Hold",
    "1 wound or 1d4 bruises a turn",
    "Held fast: escape is at quarter, and the foe checks CON or passes out.",
    "Held: escape is at half.",
    "The foe twists free.",
    "The foe twists free, and may take a hold instead.",
)
INSTANT_DEFENSE = Technique(
    "Instant Defense",
    "Block even when surprised",
    "Blocked, with a free attack to follow.",
    "Blocked.",
    "Not blocked.",
    "Not blocked, and slow next turn.",
)
INSTANT_STAND = Technique(
    "Instant Stand",
    "Get up without losing the turn",
    "Up and ready, and the foe checks INT or is surprised.",
    "Up and ready.",
    "Up, but that takes the turn.",
    "Still down, and the turn is gone.",
)
KNOCK_DOWN = Technique(
    "Knock Down",
    "A blow that floors the foe",
    "The foe is floored, and loses the next action.",
    "The foe is floored.",
    "A miss.",
    _STUMBLE,
)
LEAP = Technique(
    "Leap",
    "Jump twice as far, and still act",
    "A full leap. If the next attack hits, it drives the foe back 1d8 ft.",
    "A full leap, with an attack or a move to come.",
    "A short leap that takes the turn.",
    "A short leap that takes the turn, and 1d4−1 bruises to a leg.",
)
MULTIPLE_ATTACKS = Technique(
    "Multiple Attacks",
    "An attack for each style level",
    "A hit, and the next attack is spared its −10.",
    "A hit.",
    "A miss. Any others go ahead.",
    "A miss, and any others are lost.",
)
MULTIPLE_DEFENSE = Technique(
    "Multiple Defense",
    "A defence for each style level",
    "Blocked. A weapon is knocked away, or else the next defence is spared its −10.",
    "Blocked.",
    "Not blocked. Any other defences go ahead.",
    "Not blocked, and any other defences are lost.",
)
STUN = Technique(
    "Stun",
    "Daze a foe, or knock them out",
    "The foe is out for 2d10 minutes.",
    "The foe loses the next action or, at −40, is out for 1d8 minutes.",
    "A miss.",
    _STUMBLE,
    -20,
)
SURPRISE_ACTION = Technique(
    "Surprise Action",
    "Surprise them, then hit anywhere",
    "Every foe who saw it is surprised. An attack follows, at full and on any location.",
    "Foes within 10 ft are surprised. An attack follows, at full and on any location.",
    "Nobody is fooled. An ordinary attack follows.",
    "Nobody is fooled, and foes within 10 ft get an INT check against the next trick.",
    -20,
)
THROW = Technique(
    "Throw",
    "Send a held foe flying",
    "Thrown 1d8 ft, and the foe checks CON or passes out.",
    "Thrown 1d8 ft.",
    "The hold stays, but does no harm this turn.",
    "The hold is lost.",
)
VITAL_AREAS = Technique(
    "Vital Areas",
    "2 wounds or bruises, anywhere",
    "A hit on the chosen spot, and the foe is slow next turn.",
    "A hit on the chosen spot.",
    "A miss.",
    _STUMBLE,
)

STRIKES = (DROP, HOLD, KNOCK_DOWN, MULTIPLE_ATTACKS, STUN, THROW, VITAL_AREAS)
DEFENCES = (INSTANT_DEFENSE, MULTIPLE_DEFENSE)
PREPARATIONS = (ATTACK_DEFEND, BLINDFIGHTING, INSTANT_STAND, LEAP, SURPRISE_ACTION)
TECHNIQUES = {t.key: t for t in sorted(STRIKES + DEFENCES + PREPARATIONS, key=lambda t: t.name)}
