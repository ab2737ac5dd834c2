"""The two things that make a roll easier: one of the roller's skills, and another agent's help."""

from dataclasses import dataclass, replace

from rules.actions import Field, Inputs, Pick, Situation, Text
from rules.effects import Adjust, Effect, Rate, Tokens
from rules.figures import Figure
from rules.procedure import Decision, Option, Steps, decide, look
from rules.refusal import Refusal
from rules.subterfuge.checks import Check, Step
from rules.subterfuge.conditions import held_by, take_action
from rules.subterfuge.house import HouseRules
from rules.subterfuge.sheet import IN_MELEE, JUDO_CHOP, Sheet, Slot
from rules.targets import choices, in_play, other_in_play
from rules.words import fold
from rules.working import Line

GameSituation = Situation[HouseRules]


class EdgeInputs(Inputs):
    skill: str = ""  # a slot's key, with ":" and a name after it for a special ability
    new_skill: str = ""
    helper: str = ""


@dataclass(frozen=True, slots=True)
class Activation:
    slot: Slot
    ability: str = ""
    new: bool = False

    @property
    def steps(self) -> tuple[Step, ...]:
        return () if self.ability else (Step(1, self.slot.skill),)


def skill_fields(
    situation: GameSituation, initial: str = "", *, melee: bool = False
) -> list[Field]:
    sheet, offered = Sheet.read(situation.actor.ratings), []
    for slot in (each for each in sheet.skills if each.left):
        offered.append((slot.key, slot.skill))
        offered += [
            (f"{slot.key}:{name}", f"{name}, on someone unaware" if name == JUDO_CHOP else name)
            for name in slot.abilities
            if melee and name in IN_MELEE
        ]
    fields: list[Field] = []
    if offered:
        initial = initial if initial in dict(offered) else ""
        fields.append(Pick("skill", "Activate a skill", (("", "None"), *offered), initial))
    if sheet.blank_slot:
        fields.append(Text("new_skill", "Fill a blank slot, and activate it"))
    return fields


def help_field(situation: GameSituation) -> list[Field]:
    friends = choices(each for each in in_play(situation) if each.agent and not held_by(each))
    if not (friends and situation.actor.agent):
        return []
    return [Pick("helper", "Ask for help", (("", "Nobody"), *friends), "")]


def activation(actor: Figure, inputs: EdgeInputs) -> Activation | None:
    sheet, words = Sheet.read(actor.ratings), " ".join(inputs.new_skill.split())
    key, _, ability = inputs.skill.partition(":")
    if words and key:
        raise Refusal("One skill to a roll: pick one, or write a new one.", "new_skill")
    if words:
        if slot := next((each for each in sheet.skills if fold(each.skill) == fold(words)), None):
            chosen = Activation(slot)
        elif sheet.blank_slot:
            chosen = Activation(replace(sheet.blank_slot, skill=words), new=True)
        else:
            raise Refusal(f"{actor.name} has no blank skill slot.")
    elif not key:
        return None
    elif (slot := sheet.slot(key)) and slot.skill and ability in ("", *slot.abilities):
        chosen = Activation(slot, ability)
    else:
        raise Refusal(f"{actor.name} has no such skill.")
    if not chosen.slot.left:
        raise Refusal(f"{chosen.slot.skill} is used up until the next game session.")
    return chosen


def _helper(situation: GameSituation, inputs: EdgeInputs) -> Figure | None:
    if not inputs.helper:
        return None
    helper = other_in_play(situation, inputs.helper, "helper")
    if not helper.agent or held_by(helper):
        raise Refusal(f"{helper.name} cannot help.", "helper")
    return helper


def hoped_for(situation: GameSituation, inputs: EdgeInputs, check: Check) -> Check:
    """The check as it will be if the helper agrees."""
    skill, helper = activation(situation.actor, inputs), _helper(situation, inputs)
    check = check.plus(*skill.steps) if skill else check
    return check.plus(Step(1, f"{helper.name}’s help")) if helper else check


def gather(
    situation: GameSituation, inputs: EdgeInputs, check: Check
) -> Steps[tuple[Check, tuple[Effect, ...]]]:
    """Ask for the help and activate the skill. Returns the eased check, and what that cost."""
    actor = situation.actor
    costs: list[Effect] = []
    skill, helper = activation(actor, inputs), _helper(situation, inputs)
    if helper and (yield from _agrees(helper, actor)):
        check = check.plus(Step(1, f"{helper.name}’s help"))
        costs += yield from take_action(helper)
    if skill:
        now = Sheet.read((yield from look("skilled", actor)).ratings).slot(skill.slot.key)
        # Another roll may have taken the slot, or its last use, while this one waited for help.
        if now and now.left and now.skill in ("", skill.slot.skill):
            check = check.plus(*skill.steps)
            costs += yield from activate(actor, skill)
        else:
            yield Line(f"{skill.slot.skill} can no longer be activated.", about=(actor.key,))
    return check, tuple(costs)


def activate(actor: Figure, skill: Activation) -> Steps[list[Effect]]:
    slot, purpose = skill.slot, f" for {skill.ability}" if skill.ability else ""
    yield Line(f"{slot.skill}{purpose}", "Activates:", about=(actor.key,))
    written: list[Effect] = [Rate(actor.key, ("skills", slot.key), slot.skill)] if skill.new else []
    token = [Tokens(1)] if actor.agent else []
    return [*written, Adjust(actor.key, ("used", slot.key), 1), *token]


def _agrees(helper: Figure, actor: Figure) -> Steps[bool]:
    price = "It takes one of your actions" if helper.fighting else ""
    options = (Option("help", "Help", price), Option("decline", "Not this time"))
    title, detail = f"Will {helper.name} help {actor.name}?", "It makes the roll one step easier."
    choice = yield from decide(Decision("help", helper.key, title, options, detail, "How you help"))
    if choice.option == "decline":
        yield Line(f"{helper.name} does not help.")
        return False
    yield Line(choice.text.strip() or "the reason was given aloud", f"{helper.name} helps:")
    return True
