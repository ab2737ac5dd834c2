"""An attack, from the roll to hit through to the wound."""

from rules import rulings
from rules.actions import Action, Field, Flag, Form, Number, Pick, Preview
from rules.effects import Effect, Load, Start
from rules.fate import require_in_play
from rules.figures import Figure
from rules.impossible_missions.actions.common import (
    EXTRA_ACTIONS,
    GameSituation,
    TurnInputs,
    actor_checks,
    aimed_target_field,
)
from rules.impossible_missions.actions.damage import RATING, TakeDamage
from rules.impossible_missions.checks import Difficulty, choose, roll_against, ways_against
from rules.impossible_missions.conditions import DODGE, FIRST_SHIFT, aim_at, lose_aim
from rules.impossible_missions.gear import Weapon, wielded
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.injury import Blow, injure
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tables import PRINTED, Band
from rules.procedure import Procedure
from rules.refusal import Refusal
from rules.results import strikes
from rules.targets import all_targets, more_targets_field, other_in_play
from rules.weapons import attack_headline, require_loaded
from rules.working import Term

SOMETHING_ELSE = "something_else"  # a lamp or a tyre: it can be hit, but not wounded
FIGHTING_DIFFICULTY = 1

_DISTANCE = Number("distance", "Exact distance in metres", 0, 9999, rare=True)
_CONTROL = Flag("great_control", "Great control over the victim", rare=True)


class AttackInputs(TurnInputs):
    target: str = ""
    also: tuple[str, ...] = ()
    band: str = "short"
    distance: int | None = None
    great_control: bool = False


class Attack(Action[HouseRules, AttackInputs]):
    key = "attack"
    inputs = AttackInputs
    repeatable = True
    uses_ammo = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        gear, weapon = wielded(situation.actor, subject)
        sheet = Sheet.read(situation.actor.ratings)
        fields: list[Field] = [aimed_target_field(situation, (SOMETHING_ELSE, "Something else"))]
        if weapon.range:
            bands = tuple(
                (key, f"{band.name}, {band.reach(weapon.range)} m")
                for key, band in PRINTED.bands.items()
            )
            fields += [Pick("band", "Range", bands, "short"), _DISTANCE]
        fields += more_targets_field(situation, "Also attack (an extra action each)")
        facts = f"{weapon.skill}, damage rating {weapon.damage_rating(sheet)}."
        rating = ("skills", weapon.skill) if weapon.skill in sheet.skills else ()
        return Form(gear.name, (*fields, EXTRA_ACTIONS, _CONTROL), facts, rating=rating)

    def preview(self, situation: GameSituation, inputs: AttackInputs) -> Preview:
        inputs = self.split(inputs)[0]
        _, weapon = wielded(situation.actor, inputs.subject)
        target = _target(situation, inputs) if inputs.target else None
        checks = actor_checks(situation, inputs, weapon.skill)
        ways = ways_against(checks, _difficulty(weapon, target, inputs))
        if target is None or target.veiled:
            return Preview(ways)
        blow = _blow(situation.actor, weapon, target, inputs)
        title = "If it hits, before the shift" if blow.shift else "If it hits"
        return Preview(ways, title, blow.spread())

    def split(self, inputs: AttackInputs) -> list[AttackInputs]:
        if not inputs.also:
            return [inputs]
        targets = all_targets(inputs.target, inputs.also)
        shared = {"also": (), "extra_actions": inputs.extra_actions + len(targets) - 1}
        return [inputs.model_copy(update=shared | {"target": each}) for each in targets]

    def run(self, situation: GameSituation, inputs: AttackInputs) -> Procedure:
        require_in_play(situation)
        actor = situation.actor
        gear, weapon = wielded(actor, inputs.subject)
        require_loaded(gear)
        target = _target(situation, inputs)
        difficulty = _difficulty(weapon, target, inputs)
        check = choose(actor_checks(situation, inputs, weapon.skill), inputs.way, difficulty)
        blow = _blow(actor, weapon, target, inputs) if target else None

        yield attack_headline(actor, gear, target, shot=bool(weapon.range))
        throw = yield from roll_against(actor, check, difficulty, "to hit", ("Hit.", "Missed."))
        spent = lose_aim(actor) + ((Load(gear.key, -1),) if gear.ammo else ())
        if throw.passed and blow:
            deed = strikes(blow.victim.name, shot=bool(weapon.range))
            return rulings.hit(situation, spent, (yield from injure(blow, situation.house, deed)))
        yield throw.told_of_attack(target)
        if throw.passed:
            return rulings.hit(situation, spent, ())
        return rulings.miss(situation, "tech", spent, _landing(blow) if blow else ())


def _target(situation: GameSituation, inputs: AttackInputs) -> Figure | None:
    if inputs.target == SOMETHING_ELSE:
        return None
    return other_in_play(situation, inputs.target)


def _band(weapon_range: int, inputs: AttackInputs) -> Band:
    if inputs.distance is None:
        if inputs.band not in PRINTED.bands:
            raise Refusal("Pick the range.", "band")
        return PRINTED.bands[inputs.band]
    distance = _DISTANCE.check(inputs.distance)
    for band in PRINTED.bands.values():
        if distance <= band.reach(weapon_range):
            return band
    limit = PRINTED.bands["extreme"].reach(weapon_range)
    raise Refusal(f"There is no shot beyond Extreme range, {limit} m.", _DISTANCE.name)


def _difficulty(weapon: Weapon, target: Figure | None, inputs: AttackInputs) -> Difficulty:
    value, where = FIGHTING_DIFFICULTY, ""
    if weapon.range:
        band = _band(weapon.range, inputs)
        value, where = band.difficulty, f" at {band.name} range"
    base = Term(f"Difficulty {value}{where}")
    if target is None or not target.condition(DODGE):
        return Difficulty(value, (base,))
    dodge = target.value_of(DODGE)
    added = Term("+ dodge" if target.veiled else f"+ {dodge} dodge")
    return Difficulty(value + dodge, (base, added), target)


def _blow(actor: Figure, weapon: Weapon, target: Figure, inputs: AttackInputs) -> Blow:
    aim = aim_at(actor, target.key) if weapon.range else 0
    shift = max(aim, FIRST_SHIFT if inputs.great_control else 0)
    return Blow(target, weapon.damage_rating(Sheet.read(actor.ratings)), actor, shift)


def _landing(blow: Blow) -> tuple[Effect, ...]:
    """What deals a missed blow after all."""
    inputs = {"source": RATING, "amount": blow.rating, "attacker": blow.owner, "shift": blow.shift}
    return (Start(blow.victim.key, TakeDamage.key, inputs),)
