"""A hit with no roll to hit: a trap, a blast, or a miss made a hit. The victim is the actor."""

from functools import partial

from rules.actions import Action, Form, Inputs, Number, Pick, Preview, one_way
from rules.effects import Start
from rules.fate import require_in_play
from rules.house import row_named
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.subterfuge.blows import Blow, land, results, through_armour
from rules.subterfuge.edges import GameSituation
from rules.subterfuge.house import MOST_DAMAGE, TRIP_MINE, HouseRules
from rules.words import with_article
from rules.working import Headline

GRENADE = "grenade"
_AMOUNT = Number("amount", "Or this much damage", 1, MOST_DAMAGE)


class HitInputs(Inputs):
    source: str = TRIP_MINE.name
    amount: int | None = None
    # On no form: these come from an attack's offers, with the GM's authority.
    attacker: str = ""
    stuns: bool = False
    ability: str = ""
    doubtful: bool = False


class TakeHit(Action[HouseRules, HitInputs]):
    key = "damage"
    inputs = HitInputs
    rolls = False

    def form(self, situation: GameSituation, subject: str) -> Form:
        house = situation.house
        traps = ((trap.name, f"{trap.name} ({trap.damage})") for trap in house.all_traps)
        sources = (*traps, (GRENADE, f"Grenade ({house.damage.grenade})"))
        fields = (Pick("source", "From", sources, TRIP_MINE.name), _AMOUNT)
        return Form("Take a hit", fields, "Armour counts.")

    def preview(self, situation: GameSituation, inputs: HitInputs) -> Preview:
        damage = _damage(situation.house, inputs)
        lost = through_armour(damage, situation.actor)
        return one_way("Take the hit", f"Damage {damage}, {lost} after armour")

    def run(self, situation: GameSituation, inputs: HitInputs) -> Procedure:
        require_in_play(situation)
        victim, damage = situation.actor, _damage(situation.house, inputs)
        if inputs.attacker and situation.by_gm:
            attacker = situation.figure(inputs.attacker, "attacker")
            blow = Blow(victim, damage, attacker, inputs.stuns, inputs.ability, inputs.doubtful)
            deed = f"is hit by {attacker.name}"
        else:
            blow, source = Blow(victim, damage), with_article(inputs.source)
            deed = "takes a hit" if inputs.amount else f"is caught by {source}"
        yield Headline(deed)
        landing = yield from land(blow, situation.house)
        yield partial(results, deed if landing.struck else "escapes a hit", [landing])
        return Outcome(effects=landing.effects)


def later(blow: Blow) -> Start:
    """What deals a blow as an action of its own."""
    inputs = {
        "amount": blow.damage,
        "attacker": blow.attacker.key if blow.attacker else "",
        "stuns": blow.stuns,
        "ability": blow.ability,
        "doubtful": blow.doubtful,
    }
    return Start(blow.victim.key, TakeHit.key, inputs)


def _damage(house: HouseRules, inputs: HitInputs) -> int:
    if inputs.amount is not None:
        return _AMOUNT.check(inputs.amount)
    if trap := row_named(house.all_traps, inputs.source):
        return trap.damage
    if inputs.source != GRENADE:
        raise Refusal("Pick what did the damage.", "source")
    return house.damage.grenade
