"""The rows of a character sheet, each with its odds."""

from fractions import Fraction

from rules.figures import Figure
from rules.impossible_missions.checks import DEFAULT, Check, checks_for, hindrances
from rules.impossible_missions.gear import arms
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.odds import success_chance
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tables import PRINTED, Use
from rules.sheets import Row, Section
from rules.words import percent, signed
from rules.working import Term

USUAL_DIFFICULTY = 1  # also that of Fighting, and of a shot at Short range

# Rolls with no plain odds: the word shown instead, which way penalties move it, and why.
_WITHOUT_ODDS = {
    Use.FORGERY: ("Quality", -1, "The result is its Quality"),
    Use.LIKENESS: ("Quality", -1, "The result is its Quality"),
    Use.MEDICINE: ("Healing", -1, "Each success heals a level"),
    Use.PERSUASION: ("PER", 1, "Difficulty is the subject’s PER"),
}
_MOVES = Section(
    (
        Row("Aim", "aim", detail="Shift the wound from your next shot"),
        Row("Dodge", "dodge", detail="Harder to hit until your next turn"),
        Row("Take damage", "damage", detail="A fall, a crash or a fire"),
    )
)


class Rows:
    def __init__(self, figure: Figure, house: HouseRules) -> None:
        self.figure = figure
        self.house = house
        self.sheet = Sheet.read(figure.ratings)
        self.modifiers = hindrances(figure, house)
        self.hurt = tuple(
            Term(f"+ {each.amount} {'wound' if each.harm else each.cause}", harm=True)
            for each in self.modifiers
        )
        self.terms = (Term(f"Odds at difficulty {USUAL_DIFFICULTY}"), *self.hurt)

    def sections(self) -> dict[str, Section]:
        bought, terms = self.sheet.skills, self.terms
        untrained = (s.name for s in self.house.skills if s.attributes and s.name not in bought)
        return {
            "attributes": Section(tuple(map(self._attribute, self.sheet.attributes)), terms),
            "skills": Section(tuple(map(self._skill, bought)), terms),
            "untrained": Section(tuple(map(self._skill, untrained)), terms),
            "attacks": self.attacks(),
            "moves": _MOVES,
        }

    def attacks(self) -> Section:
        rows = []
        for gear, weapon in arms(self.figure):
            detail = f"Damage {weapon.damage_rating(self.sheet)}"
            if weapon.range:
                detail += f" · {weapon.range} m"
            best = max(self._checks(weapon.skill), key=_odds)
            if best.way == DEFAULT:
                detail += f" · default to {best.name}"
            rows.append(Row(gear.name, "attack", gear.key, best.dice, detail, _odds(best)))
        return Section(tuple(rows), self.terms)

    def _checks(self, subject: str) -> list[Check]:
        return checks_for(self.sheet, self.house, subject, self.modifiers)

    def _attribute(self, name: str) -> Row:
        (check,) = self._checks(name)
        return Row(name, "roll", name, check.dice, PRINTED.attributes[name].name, _odds(check))

    def _skill(self, name: str) -> Row:
        level, skill = self.sheet.skills.get(name), self.house.skill(name)
        checks = self._checks(name)
        fallback = checks[-1]
        check = checks[0] if level else fallback
        detail = "" if level else f"Default to {fallback}"
        if skill and skill.use in _WITHOUT_ODDS:
            word, direction, meaning = _WITHOUT_ODDS[skill.use]
            terms = [Term(word)]
            if check.penalty:
                terms.append(Term(signed(direction * check.penalty), harm=bool(self.hurt)))
            detail = self._wearing(name) or detail or meaning
            return Row(name, "roll", name, level, detail, terms=tuple(terms))
        if level and fallback.way == DEFAULT:
            detail = f"or default to {fallback}: {percent(_odds(fallback))}"
        return Row(name, "roll", name, level, detail, _odds(check))

    def _wearing(self, skill: str) -> str:
        for gear in reversed(self.figure.gear):
            made_with, _, what = gear.name.partition(": ")
            if gear.worn and gear.quality is not None and made_with == skill:
                return f"Wearing: {what or 'a disguise'}, Quality {gear.quality}"
        return ""


def _odds(check: Check) -> Fraction:
    return success_chance(check.dice, check.needed(USUAL_DIFFICULTY))
