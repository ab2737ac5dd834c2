"""What a character can do: the Action/Reaction roll, noting an injury and striking out a skill."""

from dataclasses import dataclass
from fractions import Fraction
from zlib import crc32

from rules.actions import Action, Form, Inputs, Number, Pick, Preview, Situation, Text, Way
from rules.effects import Impose, Rate
from rules.fate import require_in_play
from rules.figures import INJURY, Condition, Figure
from rules.planner.rolls import PERCENTILE, action_chance
from rules.procedure import Outcome, Procedure, Roll, roll
from rules.refusal import Refusal
from rules.results import Throw
from rules.rhand.house import HouseRules
from rules.rhand.sheet import Sheet
from rules.rulings import conclude
from rules.words import fold
from rules.working import Die, Headline, Line, Term, added, result


def base_odds_field(house: HouseRules) -> Number:
    return Number("base_odds", "Base Odds (house rule)", 1, 100, house.base_odds)


@dataclass(frozen=True, slots=True)
class Check:
    """A roll of 00 to 99, under Base Odds times the level."""

    who: Figure
    skill: str
    level: int
    base_odds: int

    @property
    def hindered(self) -> int:
        return self.level - sum(each.value or 0 for each in self.who.handicaps)

    @property
    def percentage(self) -> int:
        return action_chance(self.base_odds, self.hindered)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.percentage, 100)

    @property
    def terms(self) -> tuple[Term, ...]:
        terms = [Term(f"Level {self.level}")]
        terms += [added(-(each.value or 0), each.label) for each in self.who.handicaps]
        if self.hindered < 1:
            terms.append(Term("(counts as 1)"))
        elif self.who.handicaps:
            terms.append(Term(f"= {self.hindered},"))
        return (*terms, Term(f"× Base Odds {self.base_odds}"))


def check_for(who: Figure, skill: str, base_odds: int) -> Check:
    """A skill that is not on the sheet is at level 0."""
    sheet = Sheet.read(who.ratings)
    name = sheet.spelling(skill) or " ".join(skill.split()) or "an untrained skill"
    return Check(who, name, sheet.skills.get(name, 0), base_odds)


class RollInputs(Inputs):
    skill: str = ""  # typed, where no skill was tapped
    base_odds: int | None = None


class RollSkill(Action[HouseRules, RollInputs]):
    key = "roll"
    inputs = RollInputs
    repeatable = True

    def form(self, situation: Situation[HouseRules], subject: str) -> Form:
        house, help_ = situation.house, "An Action/Reaction roll. 00 is zero, and low is good."
        odds = base_odds_field(house)
        if not subject:
            skill = Text("skill", "Skill", tuple(each.name for each in house.skills))
            return Form("Any other skill", (skill, odds), help_)
        check = check_for(situation.actor, subject, house.base_odds)
        path = ("skills", check.skill) if check.level else ()
        return Form(f"{check.skill} {check.level}", (odds,), help_, rating=path)

    def preview(self, situation: Situation[HouseRules], inputs: RollInputs) -> Preview:
        check = _check(situation, inputs)
        return Preview((Way(f"Roll {check.skill}", terms=check.terms, chance=check.chance),))

    def run(self, situation: Situation[HouseRules], inputs: RollInputs) -> Procedure:
        require_in_play(situation)
        check, key = _check(situation, inputs), situation.actor.key
        yield Headline(f"rolls {check.skill}")
        faces = yield from roll(Roll("check", key, PERCENTILE, f"for {check.skill}", check.chance))
        rolled = faces.values[0] % 100
        passed = rolled < check.percentage
        verdict = "Success" if passed else "Failed"
        needed, dice = f"{check.percentage - 1:02} or less", (Die(rolled, 100, passed),)
        yield Line(f"Needed {needed}", f"{verdict}.", dice, faces.typed, about=(key,))
        yield Line(f"odds were {check.percentage}%", terms=check.terms, about=(key,))
        yield Throw(passed, key, f"Rolled {rolled:02}", needed).told_of(check.skill)
        return conclude(situation, passed)


def _check(situation: Situation[HouseRules], inputs: RollInputs) -> Check:
    field = base_odds_field(situation.house)
    odds = field.check(field.initial if inputs.base_odds is None else inputs.base_odds)
    return check_for(situation.actor, inputs.subject or inputs.skill, odds)


class InjuryInputs(Inputs):
    injury: str = ""


class NoteInjury(Action[HouseRules, InjuryInputs]):
    key = "injury"
    inputs = InjuryInputs
    rolls = False
    button = "Note it"
    fixed_form = Form(
        "Note an injury",
        (Text("injury", "Injury"),),
        "Everyone who can see this character can read it. It changes no roll.",
    )

    def run(self, situation: Situation[HouseRules], inputs: InjuryInputs) -> Procedure:
        who, text = situation.actor, " ".join(inputs.injury.split())
        if not text:
            raise Refusal("Say what the injury is.", "injury")
        if any(fold(each.label) == fold(text) for each in who.injuries):
            raise Refusal(f"{who.name} already has that. Word a second one differently.", "injury")
        yield Headline("is injured")
        yield result("is injured", text, harm=True)
        name = f"{INJURY}{crc32(text.encode())}"  # the words themselves may be too long for a name
        return Outcome(effects=(Impose(who.key, Condition(name, text)),))


class DropInputs(Inputs):
    skill: str = ""


class DropSkill(Action[HouseRules, DropInputs]):
    key = "drop_skill"
    inputs = DropInputs
    rolls = False
    button = "Strike it out"

    def form(self, situation: Situation[HouseRules], subject: str) -> Form:
        skills = tuple((name, name) for name in Sheet.read(situation.actor.ratings).skills)
        return Form("Strike out a skill", (Pick("skill", "Skill", skills),))

    def run(self, situation: Situation[HouseRules], inputs: DropInputs) -> Procedure:
        who = situation.actor
        name = Sheet.read(who.ratings).spelling(inputs.skill)
        if name is None:
            raise Refusal("Pick a skill that is on the sheet.", "skill")
        yield Headline(f"gives up {name}")
        return Outcome(effects=(Rate(who.key, ("skills", name), None),), private=who.secret)
