"""An attack, from the roll to hit through to the injury."""

from rules import rulings
from rules.actions import Action, Field, Form, Pick, Preview, Way
from rules.classified.actions.damage import TakeHit
from rules.classified.actions.fields import MODIFIER, GameSituation, SkillInputs, modifier
from rules.classified.checks import (
    Check,
    Modifier,
    Opposition,
    defence,
    difficulty,
    roll_against,
    weapon_check,
)
from rules.classified.gear import Weapon, damage_factor, wielded
from rules.classified.house import HouseRules
from rules.classified.injury import Blow, injure
from rules.classified.tables import BANDS
from rules.effects import Effect, Load, Start
from rules.fate import require_in_play
from rules.figures import Figure
from rules.procedure import Procedure
from rules.refusal import Refusal
from rules.results import strikes
from rules.targets import all_targets, more_targets_field, other_in_play, target_field
from rules.weapons import attack_headline, require_loaded

SOMETHING_ELSE = "something_else"  # a lamp or a tyre: it can be shot, but not injured


class AttackInputs(SkillInputs):
    target: str = ""
    also: tuple[str, ...] = ()
    band: str = "short"
    further: int = 0  # on no form: how many other targets share this turn


class Attack(Action[HouseRules, AttackInputs]):
    key = "attack"
    inputs = AttackInputs
    repeatable = True
    uses_ammo = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        actor, house = situation.actor, situation.house
        gear, weapon = wielded(actor, subject)
        fields: list[Field] = [target_field(situation)]
        if weapon.bands:
            bands = tuple((key, f"{name} ({weapon.bands[key]})") for key, name in BANDS.items())
            fields = [
                target_field(situation, (SOMETHING_ELSE, "Something else")),
                Pick("band", "Range", bands, "short"),
            ]
        also = f"Also attack (−{house.further_target_penalty} for each, a house rule)"
        fields += more_targets_field(situation, also)
        rating = weapon_check(actor, house, weapon).rating
        df = damage_factor(gear, weapon, actor)
        facts = f"{rating}, Damage Factor {df}{', with 1 for Brawn' if df > weapon.df else ''}."
        return Form(gear.name, (*fields, MODIFIER), facts, rating=("points", rating.name))

    def preview(self, situation: GameSituation, inputs: AttackInputs) -> Preview:
        if inputs.target:
            inputs = self.split(inputs)[0]
        actor, house = situation.actor, situation.house
        gear, weapon = wielded(actor, inputs.subject)
        check = _check(situation, weapon, inputs)
        if not (inputs.target or weapon.bands):  # a blow has no odds until someone defends
            return Preview((Way(f"Roll {check.rating}", terms=check.terms()),))
        target = _target(situation, weapon, inputs) if inputs.target else None
        ways = (check.way(_opposition(house, weapon, target, inputs)),)
        if target is None or target.veiled:
            return Preview(ways)
        spread = Blow(target, damage_factor(gear, weapon, actor), actor).spread(house)
        return Preview(ways, "If it hits, before Cool" if house.cool else "If it hits", spread)

    def split(self, inputs: AttackInputs) -> list[AttackInputs]:
        if not inputs.also:
            return [inputs]
        targets = all_targets(inputs.target, inputs.also)
        shared = {"also": (), "further": inputs.further + len(targets) - 1}
        return [inputs.model_copy(update=shared | {"target": each}) for each in targets]

    def run(self, situation: GameSituation, inputs: AttackInputs) -> Procedure:
        require_in_play(situation)
        actor, house = situation.actor, situation.house
        gear, weapon = wielded(actor, inputs.subject)
        require_loaded(gear)
        target = _target(situation, weapon, inputs)
        check = _check(situation, weapon, inputs)
        against = _opposition(house, weapon, target, inputs)
        blow = Blow(target, damage_factor(gear, weapon, actor), actor) if target else None

        yield attack_headline(actor, gear, target, shot=bool(weapon.bands))
        throw = yield from roll_against(actor, check, against, "to hit", ("Hit.", "Missed."))
        spent: tuple[Effect, ...] = (Load(gear.key, -1),) if gear.ammo else ()
        if throw.passed and blow:
            deed = strikes(blow.victim.name, shot=bool(weapon.bands))
            return rulings.hit(situation, spent, (yield from injure(blow, house, deed)))
        yield throw.told_of_attack(target)
        if throw.passed:
            return rulings.hit(situation, spent, ())
        return rulings.miss(situation, check.pool, spent, _landing(blow, actor) if blow else ())


def _target(situation: GameSituation, weapon: Weapon, inputs: AttackInputs) -> Figure | None:
    if inputs.target == SOMETHING_ELSE and weapon.bands:
        return None
    return other_in_play(situation, inputs.target)


def _check(situation: GameSituation, weapon: Weapon, inputs: AttackInputs) -> Check:
    if not (inputs.further or inputs.modifier):
        return weapon_check(situation.actor, situation.house, weapon)
    further = max(0, inputs.further)
    cause = "further target" if further == 1 else "further targets"
    divided = Modifier(-further * situation.house.further_target_penalty, cause)
    return weapon_check(situation.actor, situation.house, weapon, divided, modifier(inputs))


def _opposition(
    house: HouseRules, weapon: Weapon, target: Figure | None, inputs: AttackInputs
) -> Opposition:
    if target and not weapon.bands:
        return defence(target, house)
    if inputs.band not in weapon.bands:
        raise Refusal("Pick the range.", "band")
    return difficulty(weapon.bands[inputs.band], f"at {BANDS[inputs.band].lower()} range")


def _landing(blow: Blow, attacker: Figure) -> tuple[Effect, ...]:
    """What deals a missed blow after all."""
    return (Start(blow.victim.key, TakeHit.key, {"df": blow.df, "attacker": attacker.key}),)
