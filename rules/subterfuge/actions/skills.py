"""Filling a skill slot, and the special abilities that are not part of an attack."""

from rules.actions import Action, Field, Form, Inputs, Preview, Text, Way
from rules.effects import Effect, Rate, Refit
from rules.figures import Figure
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.rulings import conclude
from rules.subterfuge.actions.roll import DIFFICULTY, RollInputs, checks_by
from rules.subterfuge.checks import Check, throw
from rules.subterfuge.conditions import require_able, take_action
from rules.subterfuge.edges import Activation, EdgeInputs, GameSituation, activate, activation
from rules.subterfuge.gear import guns
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import SUBTERFUGE, difficulty_named
from rules.subterfuge.sheet import ABILITIES, IN_MELEE, IRON_STOMACH, SABOTAGE, Sheet
from rules.targets import other_in_play, target_field
from rules.words import fold
from rules.working import Headline, result

NO_ROLL = "no_roll"
_PRINTED_SKILLS = tuple(dict.fromkeys(skill for skill, _ in ABILITIES.values()))


class SlotInputs(Inputs):
    text: str = ""
    ability: str = ""


class FillSlot(Action[HouseRules, SlotInputs]):
    key = "fill_slot"
    inputs = SlotInputs
    rolls = False
    button = "Write it in"

    def form(self, situation: GameSituation, subject: str) -> Form:
        own = Text("ability", "A special ability of your own (optional)")
        hint = "Something that you know all about, were part of, always carry, or hate."
        return Form("A new skill", (Text("text", "Skill", _PRINTED_SKILLS), own), hint)

    def run(self, situation: GameSituation, inputs: SlotInputs) -> Procedure:
        actor, sheet = situation.actor, Sheet.read(situation.actor.ratings)
        slot, text = sheet.blank_slot, " ".join(inputs.text.split())
        if slot is None:
            raise Refusal(f"{actor.name} has no blank skill slot.")
        if not text:
            raise Refusal("Name the skill.", "text")
        if any(fold(each.skill) == fold(text) for each in sheet.skills):
            raise Refusal(f"{actor.name} already has that skill.", "text")
        yield Headline("fills a skill slot")
        yield result("has a new skill", text, about=(actor.key,))
        effects = [Rate(actor.key, ("skills", slot.key), text)]
        if ability := inputs.ability.strip():
            effects.append(Rate(actor.key, ("abilities", slot.key), ability))
        return Outcome(effects=tuple(effects))


class AbilityInputs(RollInputs):
    target: str = ""


class UseAbility(Action[HouseRules, AbilityInputs]):
    """Its subject is a slot's key, a colon and the ability's name."""

    key = "ability"
    inputs = AbilityInputs

    def form(self, situation: GameSituation, subject: str) -> Form:
        skill = _chosen(situation.actor, subject)
        fields: list[Field] = [target_field(situation)] if skill.ability == SABOTAGE else []
        does = f"{ABILITIES[skill.ability][1]}. " if skill.ability in ABILITIES else ""
        return Form(
            skill.ability, (*fields, DIFFICULTY), f"{does}Takes a use of {skill.slot.skill}."
        )

    def preview(self, situation: GameSituation, inputs: AbilityInputs) -> Preview:
        ability = _chosen(situation.actor, inputs.subject).ability
        ways = tuple(check.way() for check in _checks(situation, inputs, ability))
        return Preview(ways if ability in ABILITIES else (*ways, Way("Use it, no roll", NO_ROLL)))

    def run(self, situation: GameSituation, inputs: AbilityInputs) -> Procedure:
        require_able(situation)
        actor, skill = situation.actor, _chosen(situation.actor, inputs.subject)
        target = other_in_play(situation, inputs.target) if skill.ability == SABOTAGE else None
        unrolled = inputs.way == NO_ROLL and skill.ability not in ABILITIES
        check = None if unrolled else _checks(situation, inputs, skill.ability)[0]
        yield Headline(f"uses {skill.ability}")
        costs = tuple((yield from activate(actor, skill)))
        if skill.ability != IRON_STOMACH:
            costs += yield from take_action(actor)
        if check is None:
            return Outcome(effects=costs)
        if target:
            spoiled = _spoil(target)
            costs += spoiled
            thrown = yield from throw(check, "to hide it", ("Nobody could tell.", "It shows."))
            if spoiled:
                upshot = "Nobody could tell" if thrown.passed else "It shows"
                yield result(f"sabotages {target.name}’s gun", upshot)
            else:
                yield result(f"finds no working gun on {target.name}")
        else:
            thrown = yield from throw(check, f"for {skill.ability}")
            yield thrown.told(f"succeeds with {skill.ability}", f"fails with {skill.ability}")
        return conclude(situation, thrown.passed, check.pool, costs)


def _chosen(actor: Figure, subject: str) -> Activation:
    skill = activation(actor, EdgeInputs(skill=subject))
    if skill is None or not skill.ability:
        raise Refusal(f"{actor.name} has no such special ability.")
    if skill.ability in IN_MELEE:
        raise Refusal(f"{skill.ability} is used with a melee attack.")
    return skill


def _checks(situation: GameSituation, inputs: AbilityInputs, ability: str) -> list[Check]:
    way = SUBTERFUGE if ability == SABOTAGE else inputs.way
    return checks_by(situation.actor, way, difficulty_named(inputs.difficulty))


def _spoil(owner: Figure) -> tuple[Effect, ...]:
    for gun, weapon in guns(owner):
        if not weapon.spoiled:
            return (Refit(gun.key, {"weapon": weapon.model_dump() | {"spoiled": True}}),)
    return ()
