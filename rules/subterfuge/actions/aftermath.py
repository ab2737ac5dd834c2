"""The two rolls that follow a fight: for ammo, and to shake off a wound."""

from rules.actions import Action, Form, Inputs, Preview
from rules.effects import Effect, Load, Start
from rules.figures import Figure, Status
from rules.procedure import Procedure
from rules.results import named
from rules.rulings import conclude
from rules.subterfuge import health
from rules.subterfuge.checks import Check, throw
from rules.subterfuge.conditions import fired
from rules.subterfuge.edges import GameSituation
from rules.subterfuge.gear import guns
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import GUNS, SUBTERFUGE
from rules.weapons import carried_weapon
from rules.working import Headline, result

REGAINED = 4


class CheckAmmo(Action[HouseRules, Inputs]):
    key = "ammo"
    inputs = Inputs
    gm_only = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        return Form(f"Ammo: {carried_weapon(situation.actor, subject).name}")

    def preview(self, situation: GameSituation, inputs: Inputs) -> Preview:
        return Preview((Check(situation.actor, GUNS).way(),))

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        gun, check = carried_weapon(situation.actor, inputs.subject), Check(situation.actor, GUNS)
        it = named(situation.actor, gun, "a gun")
        yield Headline(f"checks {it} for ammo")
        thrown = yield from throw(check, "for ammo", ("Still loaded.", "Out of ammo."))
        yield thrown.told(f"still has ammo for {it}", f"has emptied {it}")
        empty, verdicts = (Load(gun.key, -1),), ("Still loaded", "Out of ammo")
        return conclude(situation, thrown.passed, check.pool, lost=empty, verdicts=verdicts)


class ShakeItOff(Action[HouseRules, Inputs]):
    key = "shake_off"
    inputs = Inputs
    gm_only = True
    fixed_form = Form("Shake it off", help=f"A success regains {REGAINED} Health.")

    def preview(self, situation: GameSituation, inputs: Inputs) -> Preview:
        return Preview((Check(situation.actor, SUBTERFUGE).way(),))

    def run(self, situation: GameSituation, inputs: Inputs) -> Procedure:
        check = Check(situation.actor, SUBTERFUGE)
        yield Headline("tries to shake it off")
        leads = ("Only a scratch.", "It still hurts.")
        thrown = yield from throw(check, f"to regain {REGAINED} Health", leads)
        yield thrown.told("shakes it off", "cannot shake it off")
        if thrown.passed:
            yield result("shakes it off", f"Regains up to {REGAINED} Health")
        healing = health.heal(situation.actor, REGAINED)
        return conclude(situation, thrown.passed, check.pool, won=healing)


def rolls_due(figure: Figure) -> tuple[Effect, ...]:
    if not figure.agent:
        return ()
    due = [
        Start(figure.key, CheckAmmo.key, {"subject": gun.key}, ask=True)
        for gun, _ in guns(figure)
        if gun.ammo and figure.condition(fired(gun).name)
    ]
    standing = figure.status != Status.DYING and health.left(figure)
    if standing and health.taken(figure) and health.hurt_in_this_fight(figure):
        due.append(Start(figure.key, ShakeItOff.key, ask=True))
    return tuple(due)
