"""The steps from a damage rating to a wound, whatever dealt it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from rules import cool
from rules.dice import MOST_DICE, Dice
from rules.effects import Effect, Harm, Start
from rules.fate import Fate
from rules.figures import Figure, Status
from rules.house import House
from rules.impossible_missions.checks import successes_in
from rules.impossible_missions.odds import HIGHEST_NUMBER, is_success, wound_chances, wound_level
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.wounds import FATAL, level_of, protection, wound_name
from rules.procedure import GM, Decision, Option, Roll, Steps, decide, look, roll, scoped
from rules.refusal import Refusal
from rules.results import felled
from rules.words import signed
from rules.working import Line, Term, result, show

SERIOUS = 3


@dataclass(frozen=True, slots=True)
class Blow:
    victim: Figure
    rating: int
    attacker: Figure | None = None
    shift: int = 0  # how far the attacker may move the number

    def __post_init__(self) -> None:
        if self.rating > MOST_DICE:
            raise Refusal(f"A damage rating is at most {MOST_DICE}.", "amount")

    @property
    def owner(self) -> str:
        return self.attacker.key if self.attacker else GM

    @property
    def about(self) -> tuple[str, ...]:
        # A hazard's rating is no secret, so its dice tell how much the victim resisted.
        return ((self.attacker or self.victim).key,)

    def spread(self) -> tuple[tuple[str, Fraction], ...]:
        if self.victim.veiled:
            return ()
        chances = wound_chances(self.rating, _soak_dice(self.victim))
        return tuple((wound_name(level), chance) for level, chance in chances.items())


def injure(blow: Blow, house: House, deed: str) -> Steps[tuple[Effect, ...]]:
    """`deed` begins the result: "shoots Vera"."""
    rating = blow.rating
    if blow.attacker:
        told = partial(_told, blow.victim)
        hit = cool.Hit(blow.attacker, blow.victim, rating, told, _what_cool_buys, MOST_DICE)
        rating = yield from cool.declare(hit, house)

    left = rating - (yield from _resist(blow.victim))
    if left <= 0:
        yield Line(terms=(Term(f"Damage rating {rating}"),), text="all resisted", about=blow.about)
        yield lambda: [result(deed, wound_name(0))]
        return ()
    # If Cool has to be declared again, the dice for one rating will not do for another.
    scope = "" if rating == blow.rating else f"{rating}:"
    number = yield from scoped(scope, _roll_number(blow, rating, left))
    level = wound_level((yield from _shift(blow, number)))
    yield Line(f"{blow.victim.name} takes a {wound_name(level).lower()}.")

    victim = yield from look("victim", blow.victim)
    if level_of(victim) + level >= FATAL and victim.status != Status.DEAD:
        yield Line(f"The GM decides {victim.name}’s fate.", about=(victim.key,))
        yield felled(deed, victim)
        return (Harm(victim.key, level), Start(victim.key, Fate.key))
    yield partial(_wounded, deed, victim, level)
    return (Harm(victim.key, level),)


def _wounded(deed: str, victim: Figure, level: int) -> Iterator[Line]:
    yield result(deed, wound_name(level), harm=True)
    if before := level_of(victim):
        total = wound_name(min(before + level, FATAL)).lower()
        upshot = f"{wound_name(level)}, making a {total}"
        yield result(deed, upshot, harm=True, about=(victim.key,))


def _told(victim: Figure, rating: int) -> str:
    return f"A hit on {victim.name}, at damage rating {rating}."


def _what_cool_buys(rating: int, victim: Figure) -> cool.Buys:
    chances = wound_chances(rating, _soak_dice(victim))
    serious = sum((chance for level, chance in chances.items() if level >= SERIOUS), Fraction(0))
    return cool.Buys(f"Damage rating {rating}", aside="Serious or worse", chance=serious)


def _strength(victim: Figure) -> int:
    return Sheet.read(victim.ratings).attributes["STR"]


def _soak_dice(victim: Figure) -> int:
    return min(_strength(victim) + sum(dice for _, dice in protection(victim)), MOST_DICE)


def _resist(victim: Figure) -> Steps[int]:
    faces = yield from roll(Roll("soak", victim.key, Dice(_soak_dice(victim)), "to resist damage"))
    resisted = successes_in(faces)
    armour = (Term(f"+ {name} {dice}") for name, dice in protection(victim))
    yield Line(
        f"{victim.name} resists {resisted}",
        dice=show(faces, 6, is_success),
        typed=faces.typed,
        terms=(Term(f"STR {_strength(victim)}"), *armour),
        about=(victim.key,),
    )
    return resisted


def _roll_number(blow: Blow, rating: int, dice: int) -> Steps[int]:
    first = yield from roll(Roll("damage", blow.owner, Dice(dice), "for damage"))
    highest = max(first.values)
    yield Line(
        f"highest die {highest}",
        dice=show(first, 6, lambda face: face == highest),
        typed=first.typed,
        terms=(Term(f"Damage rating {rating}"),),
        about=blow.about,
    )
    if highest < 6:
        return highest
    sixes = Dice(first.values.count(6))
    second = yield from roll(Roll("sixes", blow.owner, sixes, "more, one for each 6"))
    best = max(second.values)
    yield Line(
        f"Each 6 again: 6 + {best} = {6 + best}",
        dice=show(second, 6, lambda face: face == best),
        typed=second.typed,
        about=blow.about,
    )
    return 6 + best


def _shift(blow: Blow, number: int) -> Steps[int]:
    """Offer the smallest move to each wound within reach, if there is more than one."""
    reach = range(max(1, number - blow.shift), min(HIGHEST_NUMBER, number + blow.shift) + 1)
    nearest: dict[int, int] = {}
    for each in sorted(reach, key=lambda each: abs(each - number)):
        nearest.setdefault(wound_level(each), each)
    if len(nearest) == 1:
        return number
    options = tuple(
        Option(
            str(each),
            f"Leave it at {each}" if each == number else f"Move it to {each}",
            "" if each == number else signed(each - number),
            wound_name(level),
        )
        for level, each in sorted(nearest.items())
    )
    detail = f"The number against {blow.victim.name} is {number}. It can move by {blow.shift}."
    choice = yield from decide(Decision("shift", blow.owner, "Shift the wound?", options, detail))
    shifted = int(choice.option)
    if shifted != number:
        yield Line(f"Shifted from {number} to {shifted}", about=blow.about)
    return shifted
