"""Keeping the sheet: writing down what the book's combat did, and striking out a skill."""

from zlib import crc32

from rules.actions import Action, Form, Inputs, Pick, Situation, Text
from rules.effects import Impose, Rate
from rules.figures import INJURY, Condition
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.rhand.house import HouseRules
from rules.rhand.sheet import Sheet
from rules.words import fold
from rules.working import Headline, result


class InjuryInputs(Inputs):
    injury: str = ""


class NoteInjury(Action[HouseRules, InjuryInputs]):
    key = "injury"
    inputs = InjuryInputs
    rolls = False
    button = "Note it"

    def form(self, situation: Situation[HouseRules], subject: str) -> Form:
        help_ = "Everyone who can see this character can read it. It changes no roll."
        return Form("Note an injury", (Text("injury", "Injury"),), help_)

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
