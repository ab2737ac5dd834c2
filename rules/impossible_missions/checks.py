"""The one roll of the game: a pool of d6, counted for successes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.actions import Preview, Way
from rules.dice import Dice, Faces
from rules.figures import Figure
from rules.impossible_missions import wounds
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.odds import is_success, success_chance, success_spread
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tables import Skill, Use
from rules.procedure import Roll, Steps, roll
from rules.refusal import Refusal
from rules.results import LEADS, Throw
from rules.words import counted, percent
from rules.working import Line, Term, show

SKILL, DEFAULT = "skill", "default"  # the keys of the two ways to roll
DEFAULTING_PENALTY = 1
OUTSIDE_SPECIALITY = 2


@dataclass(frozen=True, slots=True)
class Modifier:
    amount: int
    cause: str
    harm: bool = False

    def term(self, sign: str) -> Term:
        return Term(f"{sign} {self.amount} {self.cause}", self.harm)


@dataclass(frozen=True, slots=True)
class Difficulty:
    value: int
    terms: tuple[Term, ...]
    rests_on: Figure | None = None  # someone whose numbers set it
    # If it is itself rolled for, the chance of each value before that roll.
    spread: Mapping[int, Fraction] | None = None

    @property
    def unknown(self) -> bool:
        return self.rests_on is not None and self.rests_on.veiled


@dataclass(frozen=True, slots=True)
class Check:
    """One way to make a roll: the rating that gives the dice, and what counts against them."""

    way: str
    name: str
    dice: int
    modifiers: tuple[Modifier, ...] = ()  # each adds to the difficulty
    deduction: int = 0  # comes off the result, for a Performance outside its speciality

    def __str__(self) -> str:
        return f"{self.name} {self.dice}"

    @property
    def label(self) -> str:
        return f"Default to {self}" if self.way == DEFAULT else f"Roll {self}"

    @property
    def penalty(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    def needed(self, difficulty: int) -> int:
        total = difficulty + self.penalty
        # A result stops at 0, so no deduction can fail a difficulty of 0.
        return total + self.deduction if total else 0

    def chance(self, difficulty: Difficulty) -> Fraction:
        if difficulty.spread is None:
            return success_chance(self.dice, self.needed(difficulty.value))
        shares = (
            share * success_chance(self.dice, self.needed(value))
            for value, share in difficulty.spread.items()
        )
        return sum(shares, Fraction(0))

    def terms(self, difficulty: Difficulty, *, settled: bool) -> tuple[Term, ...]:
        terms = [*difficulty.terms, *(modifier.term("+") for modifier in self.modifiers)]
        if settled and len(terms) > 1:
            terms.append(Term(f"= {difficulty.value + self.penalty}"))
        if self.deduction:
            terms.append(Term(f"(result − {self.deduction} outside the speciality)"))
        return tuple(terms)

    def result(self, successes: int) -> int:
        """The result of a roll that has no difficulty for its modifiers to add to."""
        return max(0, successes - self.penalty - self.deduction)

    def results(self) -> dict[int, Fraction]:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for successes, chance in enumerate(success_spread(self.dice)):
            chances[self.result(successes)] += chance
        return dict(chances)

    def mean_result(self) -> Fraction:
        return sum((result * chance for result, chance in self.results().items()), Fraction(0))

    def deductions(self) -> tuple[Term, ...]:
        return tuple(modifier.term("−") for modifier in self.modifiers)


def hindrances(figure: Figure, house: HouseRules, extra_actions: int = 0) -> tuple[Modifier, ...]:
    level = wounds.level_of(figure)
    modifiers = (
        Modifier(wounds.penalty(level, house), wounds.wound_name(level).lower(), harm=True),
        Modifier(extra_actions, "extra action" if extra_actions == 1 else "extra actions"),
        *(Modifier(each.value or 0, each.label) for each in figure.handicaps),
    )
    return tuple(modifier for modifier in modifiers if modifier.amount)


def checks_for(
    sheet: Sheet,
    house: HouseRules,
    subject: str,
    modifiers: tuple[Modifier, ...],
    *,
    outside_speciality: bool = False,
) -> list[Check]:
    """The ways to roll an attribute or skill: its own dice if it has any, then defaulting."""
    if subject in sheet.attributes:
        return [Check(SKILL, subject, sheet.attributes[subject], modifiers)]
    skill = house.skill(subject) or Skill(name=subject)
    performing = skill.use is Use.PERFORMANCE
    checks = []
    if subject in sheet.skills:
        deduction = OUTSIDE_SPECIALITY if performing and outside_speciality else 0
        checks.append(Check(SKILL, subject, sheet.skills[subject], modifiers, deduction))
    elif performing and (arts := [name for name in sheet.skills if house.skill(name) is skill]):
        art = max(arts, key=sheet.skills.__getitem__)
        checks.append(Check(SKILL, art, sheet.skills[art], modifiers, OUTSIDE_SPECIALITY))
    if attribute := sheet.related(skill):
        modifiers = (Modifier(DEFAULTING_PENALTY, "defaulting"), *modifiers)
        checks.append(Check(DEFAULT, attribute, sheet.attributes[attribute], modifiers))
    if not checks:
        raise Refusal("That is not a skill or attribute that can be rolled.", "subject")
    return checks


def best_first(checks: Sequence[Check], difficulty: Difficulty | None = None) -> list[Check]:
    if len(checks) == 1:
        return list(checks)
    if difficulty is None or difficulty.unknown:
        return sorted(checks, key=lambda check: -check.mean_result())
    return sorted(checks, key=lambda check: -check.chance(difficulty))


def choose(checks: Sequence[Check], way: str, difficulty: Difficulty | None = None) -> Check:
    # Choosing the best way by an opponent's numbers would hint at them.
    if difficulty and difficulty.rests_on and not difficulty.rests_on.open_sheet:
        difficulty = None
    for check in best_first(checks, difficulty):
        if way in ("", check.way):
            return check
    raise Refusal("That way of rolling is not open to this character.", "way")


def ways_against(checks: Sequence[Check], difficulty: Difficulty) -> tuple[Way, ...]:
    unknown = difficulty.unknown
    return tuple(
        Way(
            check.label,
            check.way,
            check.terms(difficulty, settled=not unknown and difficulty.spread is None),
            None if unknown else check.chance(difficulty),
            unknown,
        )
        for check in best_first(checks, difficulty)
    )


def successes_in(faces: Faces) -> int:
    return sum(map(is_success, faces.values))


def roll_against(
    roller: Figure, check: Check, difficulty: Difficulty, why: str, leads: tuple[str, str] = LEADS
) -> Steps[Throw]:
    """Roll and show the working, under the lead for success or the one for failure."""
    other, chance = difficulty.rests_on, check.chance(difficulty)
    faces = yield from roll(
        Roll("check", roller.key, Dice(check.dice), why, None if other else chance)
    )
    successes, needed = successes_in(faces), check.needed(difficulty.value)
    passed = successes >= needed
    rolled = counted(successes, "success", "successes")

    def working() -> Iterator[Line]:
        # Two lines, so that a roller who may not know the difficulty still sees their own dice.
        yield Line(
            rolled if other else f"{rolled}, needed {needed}",
            leads[0] if passed else leads[1],
            show(faces, 6, is_success),
            faces.typed,
            about=(roller.key,),
        )
        yield Line(
            f"odds were {percent(chance)}",
            terms=check.terms(difficulty, settled=True),
            about=(roller.key, other.key) if other else (roller.key,),
        )

    yield working
    return Throw(passed, roller.key, rolled, str(needed), (other.key,) if other else ())


def roll_for_result(
    roller: Figure,
    check: Check,
    why: str,
    *,
    key: str = "check",
    lead: str = "",
    more: tuple[Term, ...] = (),
) -> Steps[int]:
    """Roll with no difficulty. `more` shows what the caller goes on to do with the result."""
    faces = yield from roll(Roll(key, roller.key, Dice(check.dice), why))
    successes = successes_in(faces)
    yield Line(
        lead=lead,
        dice=show(faces, 6, is_success),
        typed=faces.typed,
        terms=(Term(counted(successes, "success", "successes")), *check.deductions(), *more),
        about=(roller.key,),
    )
    return check.result(successes)


def preview_results(
    checks: Sequence[Check], title: str, word: str = "", bonus: int = 0, more: tuple[Term, ...] = ()
) -> Preview:
    """For `roll_for_result`. `word` says what the result is, and `more` explains any `bonus`."""
    checks, lead = best_first(checks), (Term(word),) if word else ()
    ways = tuple(Way(each.label, each.way, (*lead, *each.deductions(), *more)) for each in checks)
    spread = tuple((str(rolled + bonus), chance) for rolled, chance in checks[0].results().items())
    return Preview(ways, title, spread)
