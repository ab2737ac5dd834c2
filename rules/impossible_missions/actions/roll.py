"""Rolling a skill or attribute: against a difficulty, unless it makes something or heals."""

from dataclasses import replace

from rules.actions import Action, Field, Flag, Form, Pick, Preview
from rules.fate import require_in_play
from rules.figures import Figure
from rules.impossible_missions.actions.common import (
    DIFFICULTY,
    HARDEST,
    GameSituation,
    RollInputs,
    actor_checks,
    cost_of_acting,
    headline,
    rating_form,
    use_of,
)
from rules.impossible_missions.actions.medicine import NO_PATIENT, Treatment
from rules.impossible_missions.actions.quality import Making
from rules.impossible_missions.checks import (
    Check,
    Difficulty,
    checks_for,
    choose,
    hindrances,
    roll_against,
    roll_for_result,
    ways_against,
)
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tables import QUALITY_USES, Use
from rules.procedure import Procedure, Steps
from rules.refusal import Refusal
from rules.rulings import conclude
from rules.targets import choices, in_play, other_in_play
from rules.working import Term

_OTHERS = {Use.PERSUASION: "Against the PER of", Use.OBSERVED: "Against the Awareness of"}
_ATTRIBUTE_POOLS = {"CHA": "deceit", "AGL": "tech", "STR": "tech"}


class RollRating(Action[HouseRules, RollInputs]):
    key = "roll"
    inputs = RollInputs
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        return _rule(situation, RollInputs(subject=subject)).form(situation, subject)

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        return _rule(situation, inputs).preview(situation, inputs)

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        require_in_play(situation)
        return (yield from _rule(situation, inputs).run(situation, inputs))


def _rule(situation: GameSituation, inputs: RollInputs) -> Action[HouseRules, RollInputs]:
    use = use_of(situation, inputs.subject)
    if use in QUALITY_USES and not inputs.tested:
        return Making()
    if use is Use.MEDICINE and not inputs.called and inputs.patient != NO_PATIENT:
        return Treatment()
    return Attempt()


class Attempt(Action[HouseRules, RollInputs]):
    """Against a difficulty that is picked, or one that somebody else sets."""

    def form(self, situation: GameSituation, subject: str) -> Form:
        return rating_form(situation, subject, DIFFICULTY, *_special_fields(situation, subject))

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        return Preview(ways_against(_checks(situation, inputs), _difficulty(situation, inputs)))

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        subject, difficulty = inputs.subject, _difficulty(situation, inputs)
        check = choose(_checks(situation, inputs), inputs.way, difficulty)
        other = difficulty.rests_on
        yield headline(situation, subject, check, f"against {other.name}" if other else "")
        if other and use_of(situation, subject) is Use.OBSERVED:
            difficulty = yield from _observe(other, situation.house, difficulty)
        throw = yield from roll_against(situation.actor, check, difficulty, f"for {subject}")
        yield throw.told_of(subject, other)
        skill = situation.house.skill(subject)
        fitting = skill.pool if skill else _ATTRIBUTE_POOLS.get(subject, "insight")
        return conclude(situation, throw.passed, fitting, cost_of_acting(situation, inputs))


def _special_fields(situation: GameSituation, subject: str) -> tuple[Field, ...]:
    use = use_of(situation, subject)
    if use in _OTHERS and (others := choices(in_play(situation))):
        return (Pick("other", _OTHERS[use], (("", "Nobody"), *others), ""),)
    if use is Use.AWARENESS:
        fakes = tuple(
            (gear.key, f"{gear.name} ({owner.name})")
            for owner in (*situation.others, situation.actor)
            for gear in owner.gear
            if gear.quality is not None
        )
        if fakes:
            return (Pick("item", "To see through", (("", "Nothing"), *fakes), ""),)
    if use is Use.PERFORMANCE and subject in Sheet.read(situation.actor.ratings).skills:
        return (Flag("outside_speciality", "Outside the speciality"),)
    return ()


def _checks(situation: GameSituation, inputs: RollInputs) -> list[Check]:
    outside = inputs.outside_speciality
    return actor_checks(situation, inputs, inputs.subject, outside_speciality=outside)


def _difficulty(situation: GameSituation, inputs: RollInputs) -> Difficulty:
    use = use_of(situation, inputs.subject)
    if use is Use.AWARENESS and inputs.item:
        return _quality(situation, inputs.item)
    if use in _OTHERS and inputs.other:
        other = other_in_play(situation, inputs.other, "other")
        if use is Use.OBSERVED:
            spread = None if other.veiled else _awareness(other, situation.house).results()
            return Difficulty(0, (Term(f"{other.name}’s Awareness result"),), other, spread)
        if other.veiled:
            return Difficulty(0, (Term(f"{other.name}’s PER"),), other)
        perception = Sheet.read(other.ratings).attributes["PER"]
        return Difficulty(perception, (Term(f"{other.name}’s PER {perception}"),), other)
    if not 0 <= inputs.difficulty <= HARDEST:
        raise Refusal(f"A difficulty is from 0 to {HARDEST}.", DIFFICULTY.name)
    return Difficulty(inputs.difficulty, (Term(f"Difficulty {inputs.difficulty}"),))


def _quality(situation: GameSituation, key: str) -> Difficulty:
    for owner in (situation.actor, *situation.others):
        gear = owner.item(key)
        if gear and gear.quality is not None:
            other = None if owner is situation.actor else owner
            return Difficulty(gear.quality, (Term(f"Quality {gear.quality}"),), other)
    raise Refusal("That disguise or document is no longer here.", "item")


def _awareness(observer: Figure, house: HouseRules) -> Check:
    sheet = Sheet.read(observer.ratings)
    return choose(checks_for(sheet, house, "Awareness", hindrances(observer, house)), "")


def _observe(observer: Figure, house: HouseRules, difficulty: Difficulty) -> Steps[Difficulty]:
    check = _awareness(observer, house)
    lead = f"{observer.name}’s {check}."
    result = yield from roll_for_result(observer, check, "for Awareness", key="observer", lead=lead)
    return replace(difficulty, value=result, terms=(Term(f"Awareness result {result}"),))
