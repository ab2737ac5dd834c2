"""An attack, from the roll to hit through to lost Health."""

from rules import rulings
from rules.actions import Action, Field, Form, Preview, Several, Way, one_way
from rules.effects import Effect, Impose, Lift, Load
from rules.figures import Figure, Gear
from rules.procedure import Outcome, Procedure, Steps
from rules.refusal import Refusal
from rules.results import strikes
from rules.subterfuge.actions.damage import later
from rules.subterfuge.actions.roll import either_approach, preview_of
from rules.subterfuge.blows import Blow, land, results
from rules.subterfuge.checks import Check, Step, throw
from rules.subterfuge.conditions import AMBUSHING, fired, in_cloud, require_able, take_action
from rules.subterfuge.edges import (
    EdgeInputs,
    GameSituation,
    activation,
    gather,
    help_field,
    skill_fields,
)
from rules.subterfuge.gear import Weapon, wielded
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import hardest
from rules.subterfuge.sheet import IN_MELEE, Sheet
from rules.targets import all_targets, choices, in_play, other_in_play, target_field
from rules.weapons import attack_headline
from rules.working import Headline, result


class AttackInputs(EdgeInputs):
    target: str = ""
    also: tuple[str, ...] = ()


class Attack(Action[HouseRules, AttackInputs]):
    """Its subject is a weapon's key, with a colon and a special ability to offer first."""

    key = "attack"
    inputs = AttackInputs
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        key, _, ability = subject.partition(":")
        gear, weapon = wielded(situation.actor, situation.house, key)
        fields: list[Field] = [target_field(situation)]
        others = choices(in_play(situation))
        if len(others) > 1 and (weapon.splits or weapon.kind == "grenade"):
            label = "Split the damage with" if weapon.splits else "Also near the blast"
            fields.append(Several("also", label, others))
        fields += skill_fields(situation, ability, melee=weapon.kind == "melee")
        fields += help_field(situation)
        return Form(gear.name, tuple(fields), f"Damage {weapon.damage}, less armour.")

    def preview(self, situation: GameSituation, inputs: AttackInputs) -> Preview:
        actor = situation.actor
        _, weapon = _ready(situation, inputs)
        if actor.condition(AMBUSHING.name):
            return one_way("Attack", "An ambush’s first attack misses")
        if not inputs.target:  # there are no odds until someone defends
            checks = (Check(actor, each) for each in either_approach(actor, ""))
            ways = tuple(Way(f"Roll {each.name}", each.approach) for each in checks)
            return Preview(ways) if actor.agent else one_way("Attack")
        blows = _blows(situation, weapon, inputs)
        if not _rolled(actor, blows):
            return one_way("Attack", "Hits unless dodged")
        return preview_of(situation, inputs, _checks(actor, weapon, blows, inputs.way))

    def run(self, situation: GameSituation, inputs: AttackInputs) -> Procedure:
        require_able(situation)
        actor = situation.actor
        gear, weapon = _ready(situation, inputs)
        blows = _blows(situation, weapon, inputs)
        check = _checks(actor, weapon, blows, inputs.way)[0]
        yield _headline(actor, gear, weapon, blows)

        costs, hit = _spent(actor, gear, weapon), True
        if actor.condition(AMBUSHING.name):
            yield result(f"misses {_names(blows)}", "An ambush’s first attack goes wide")
            costs, hit = (*costs, Lift(actor.key, AMBUSHING.name)), False
        elif _rolled(actor, blows):
            check, edges = yield from gather(situation, inputs, check)
            costs += edges
            thrown = yield from throw(check, "to hit", ("Hit.", "Missed."))
            if not (hit := thrown.passed):
                yield thrown.told("", f"misses {_names(blows)}")
        if hit:
            return (yield from _hit(situation, weapon, blows, costs))
        costs += yield from take_action(actor)
        return rulings.miss(situation, check.pool, costs, tuple(map(later, blows)))


def _hit(
    situation: GameSituation, weapon: Weapon, blows: list[Blow], costs: tuple[Effect, ...]
) -> Steps[Outcome]:
    landings = []
    for blow in blows:
        landings.append((yield from land(blow, situation.house)))
    costs += yield from take_action(situation.actor)
    effects = tuple(effect for each in landings for effect in each.effects)
    struck = [blow for blow, landing in zip(blows, landings, strict=True) if landing.struck]
    yield lambda: results(_deed(weapon, blows, struck), landings)
    if not struck:
        # The dodge is spent by now, so the same blows land.
        overrule = rulings.make_it_a_hit(tuple(map(later, blows)))
        return Outcome("Dodged", costs + effects, (overrule,), passed=False)
    return rulings.hit(situation, costs, effects)


def _deed(weapon: Weapon, blows: list[Blow], struck: list[Blow]) -> str:
    if not struck:
        return f"misses {_names(blows)}"
    if weapon.kind == "grenade":
        return f"catches {_names(struck)} with a grenade"
    return strikes(_names(struck), shot=weapon.kind == "gun")


def _names(blows: list[Blow]) -> str:
    first, *others = (blow.victim.name for blow in blows)
    return f"{first} and {len(others)} others" if others[1:] else " and ".join((first, *others))


def _ready(situation: GameSituation, inputs: AttackInputs) -> tuple[Gear, Weapon]:
    gear, weapon = wielded(situation.actor, situation.house, inputs.subject.partition(":")[0])
    if gear.ammo == 0:
        raise Refusal(f"{gear.name}: {'out of ammo' if weapon.kind == 'gun' else 'none left'}.")
    if weapon.spoiled:
        raise Refusal(f"{gear.name}: sabotaged. Repair it first.")
    return gear, weapon


def _blows(situation: GameSituation, weapon: Weapon, inputs: AttackInputs) -> list[Blow]:
    actor = situation.actor
    targets = [other_in_play(situation, key) for key in all_targets(inputs.target, inputs.also)]
    skill = activation(actor, inputs)
    ability = skill.ability if skill else ""
    if ability and (weapon.kind != "melee" or ability not in IN_MELEE):
        raise Refusal(f"{ability} cannot be used with this attack.")
    if weapon.kind == "grenade":
        return [
            Blow(each, weapon.damage, actor, doubtful=place > 0 and not situation.by_gm)
            for place, each in enumerate(targets)
        ]
    most = weapon.damage if weapon.splits else 1
    if len(targets) > most:
        raise Refusal(f"That is too many targets for this weapon: {most} at most.")
    share, over = divmod(weapon.damage, len(targets))
    return [
        Blow(each, share + (place < over), actor, weapon.stuns, ability)
        for place, each in enumerate(targets)
    ]


def _rolled(attacker: Figure, blows: list[Blow]) -> bool:
    return attacker.agent or not blows[0].victim.agent


def _checks(actor: Figure, weapon: Weapon, blows: list[Blow], way: str) -> list[Check]:
    aimed_at = tuple(blow.victim for blow in (blows if weapon.splits else blows[:1]))
    cloud = (Step(-1, "the cloud"),) if any(map(in_cloud, (actor, *aimed_at))) else ()
    sheets = [Sheet.read(each.ratings) for each in aimed_at]
    return [
        Check(actor, each, hardest(sheet.defence(each) for sheet in sheets), cloud, aimed_at)
        for each in either_approach(actor, way)
    ]


def _spent(actor: Figure, gear: Gear, weapon: Weapon) -> tuple[Effect, ...]:
    if weapon.kind == "grenade":
        return (Load(gear.key, -1),)
    if weapon.kind == "gun" and actor.agent and actor.fighting:
        return (Impose(actor.key, fired(gear)),)
    return ()


def _headline(actor: Figure, gear: Gear, weapon: Weapon, blows: list[Blow]) -> Headline:
    if weapon.kind == "grenade":
        return Headline(f"throws a grenade at {blows[0].victim.name}")
    if len(blows) > 1:
        return Headline(f"sprays fire at {_names(blows)}")
    return attack_headline(actor, gear, blows[0].victim, shot=weapon.kind == "gun")
