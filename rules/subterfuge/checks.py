"""The one roll of the game: the stat, by one approach, at a rung of the ladder."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from rules.actions import Way
from rules.dice import Dice
from rules.figures import Figure
from rules.mission_points import DECEIT, TECH
from rules.procedure import Roll, Steps, roll
from rules.results import LEADS, Throw
from rules.subterfuge import odds
from rules.subterfuge.odds import APPROACHES, DIFFICULTIES, SUBTERFUGE, Approach, Difficulty
from rules.subterfuge.sheet import Sheet
from rules.words import counted, percent
from rules.working import Line, Term, show

_NEEDED = {"real_trouble": "both ", "normal": "", "piece_of_cake": "either "}


@dataclass(frozen=True, slots=True)
class Step:
    rungs: int  # towards Piece of Cake
    cause: str

    @property
    def term(self) -> Term:
        sign = "+" if self.rungs > 0 else "−"
        return Term(f"{sign} {counted(abs(self.rungs), 'step')} for {self.cause}", self.rungs < 0)


@dataclass(frozen=True, slots=True)
class Check:
    roller: Figure
    approach: Approach
    base: Difficulty = "normal"
    steps: tuple[Step, ...] = ()
    against: tuple[Figure, ...] = ()  # those whose defence set the base

    def plus(self, *steps: Step) -> Self:
        return replace(self, steps=self.steps + steps)

    @property
    def stat(self) -> int:
        return Sheet.read(self.roller.ratings).stat

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return (*(Step(-(c.value or 0), c.label) for c in self.roller.handicaps), *self.steps)

    @property
    def difficulty(self) -> Difficulty:
        return odds.eased(self.base, sum(step.rungs for step in self.all_steps))

    @property
    def chance(self) -> Fraction:
        return odds.success_chance(self.stat, self.approach, self.difficulty)

    @property
    def name(self) -> str:
        return APPROACHES[self.approach]

    @property
    def pool(self) -> str:
        return DECEIT if self.approach == SUBTERFUGE else TECH

    @property
    def needs(self) -> str:
        return f"{self.stat} or {'less' if self.approach == SUBTERFUGE else 'more'}"

    @property
    def terms(self) -> tuple[Term, ...]:
        steps = tuple(step.term for step in self.all_steps)
        result = (Term(f"= {DIFFICULTIES[self.difficulty]}"),) if steps else ()
        return (Term(DIFFICULTIES[self.base]), *steps, *result)

    def way(self) -> Way:
        label = f"Roll {self.name}"
        if any(each.veiled for each in self.against):
            terms = (Term(f"{self.needs}, at their defence"), *(s.term for s in self.all_steps))
            return Way(label, self.approach, terms, unknown=True)
        return Way(label, self.approach, (Term(f"{self.needs},"), *self.terms), self.chance)


def throw(check: Check, why: str, leads: tuple[str, str] = LEADS) -> Steps[Throw]:
    """Roll and show the working, under the lead for success or the one for failure."""
    roller, difficulty = check.roller.key, check.difficulty
    dice = Dice(1 if difficulty == "normal" else 2, odds.SIDES)
    faces = yield from roll(
        Roll("check", roller, dice, why, None if check.against else check.chance)
    )
    shown = show(faces, odds.SIDES, lambda face: odds.succeeds(check.stat, check.approach, face))
    passed = (all if difficulty == "real_trouble" else any)(die.lit for die in shown)
    needed, against = _NEEDED[difficulty] + check.needs, tuple([f.key for f in check.against])

    def working() -> Iterator[Line]:
        lead = leads[0] if passed else leads[1]
        yield Line(f"{check.name} needed {needed}", lead, shown, faces.typed, about=(roller,))
        odds_were = f"odds were {percent(check.chance)}"
        yield Line(odds_were, terms=check.terms, about=(roller, *against))

    yield working
    return Throw(passed, roller, f"Rolled {' and '.join(map(str, faces.values))}", needed, against)
