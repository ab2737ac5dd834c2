"""The plain roll, and those that differ from it only in what rides on them."""

from rules.actions import Action, Form, Pick, Preview
from rules.effects import Start
from rules.fate import require_in_play
from rules.figures import Figure
from rules.house import row_named
from rules.procedure import Procedure
from rules.refusal import Refusal
from rules.rulings import conclude
from rules.subterfuge.actions.damage import TakeHit
from rules.subterfuge.checks import Check, Step, throw
from rules.subterfuge.conditions import DODGING, in_cloud, one_more, require_able, take_action
from rules.subterfuge.edges import (
    EdgeInputs,
    GameSituation,
    gather,
    help_field,
    hoped_for,
    skill_fields,
)
from rules.subterfuge.house import TRIP_MINE, HouseRules, Trap
from rules.subterfuge.odds import (
    APPROACHES,
    DIFFICULTIES,
    GUNS,
    SUBTERFUGE,
    Approach,
    Difficulty,
    approach_named,
    difficulty_named,
)
from rules.subterfuge.sheet import Sheet
from rules.words import with_article
from rules.working import Headline

DIFFICULTY = Pick("difficulty", "Difficulty", tuple(DIFFICULTIES.items()), "normal")
COVERS = {
    SUBTERFUGE: "Sneak, lie, snoop, snipe, hack, pick locks",
    GUNS: "Charge in, brawl, blow things up, floor it",
}


class RollInputs(EdgeInputs):
    difficulty: str = "normal"


def either_approach(actor: Figure, way: str) -> list[Approach]:
    """The one that was chosen, or else both, the better first."""
    return [approach_named(way)] if way else Sheet.read(actor.ratings).approaches


def checks_by(actor: Figure, way: str, difficulty: Difficulty, *steps: Step) -> list[Check]:
    return [Check(actor, each, difficulty, steps) for each in either_approach(actor, way)]


def preview_of(situation: GameSituation, inputs: EdgeInputs, checks: list[Check]) -> Preview:
    return Preview(tuple(hoped_for(situation, inputs, check).way() for check in checks))


class RollStat(Action[HouseRules, RollInputs]):
    """Its subject is an approach, or the key of a skill to use with either."""

    key = "roll"
    inputs = RollInputs
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        fields = (DIFFICULTY, *skill_fields(situation, subject), *help_field(situation))
        if slot := Sheet.read(situation.actor.ratings).slot(subject):
            return Form(slot.skill or "Roll", fields)
        approach = approach_named(subject)
        return Form(APPROACHES[approach], fields, f"{COVERS[approach]}.", rating=("stat",))

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        return preview_of(situation, inputs, self._checks(situation, inputs))

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        require_in_play(situation)
        check = self._checks(situation, inputs)[0]
        yield Headline(f"rolls {check.name}")
        check, costs = yield from gather(situation, inputs, check)
        thrown = yield from throw(check, f"for {check.name}")
        yield thrown.told_of(check.name)
        return conclude(situation, thrown.passed, check.pool, costs)

    def _checks(self, situation: GameSituation, inputs: RollInputs) -> list[Check]:
        actor, difficulty = situation.actor, difficulty_named(inputs.difficulty)
        if Sheet.read(actor.ratings).slot(inputs.subject):
            return checks_by(actor, inputs.way, difficulty)
        return [Check(actor, approach_named(inputs.subject), difficulty)]


class Dodge(Action[HouseRules, RollInputs]):
    key = "dodge"
    inputs = RollInputs
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        fields = (DIFFICULTY, *skill_fields(situation), *help_field(situation))
        return Form(
            "Dodge", fields, "A success stops the next attack on you before your next turn."
        )

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        return preview_of(situation, inputs, self._checks(situation, inputs))

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        require_able(situation)
        actor, check = situation.actor, self._checks(situation, inputs)[0]
        yield Headline("dodges")
        check, costs = yield from gather(situation, inputs, check)
        thrown = yield from throw(check, "to dodge")
        costs += yield from take_action(actor)
        yield thrown.told("will dodge the next attack", "fails to dodge")
        dodging = (one_more(actor, DODGING),)
        return conclude(situation, thrown.passed, check.pool, costs, won=dodging)

    def _checks(self, situation: GameSituation, inputs: RollInputs) -> list[Check]:
        actor, difficulty = situation.actor, difficulty_named(inputs.difficulty)
        # An opponent's attack has no roll for a cloud to hinder, so it helps the dodge instead.
        cover = (Step(1, "the cloud"),) if in_cloud(actor) else ()
        return checks_by(actor, inputs.way, difficulty, *cover)


class TrapInputs(EdgeInputs):
    trap: str = TRIP_MINE.name


class TackleTrap(Action[HouseRules, TrapInputs]):
    """Its subject is "detect" or "disarm"."""

    key = "trap"
    inputs = TrapInputs

    def form(self, situation: GameSituation, subject: str) -> Form:
        traps = tuple((trap.name, trap.name) for trap in situation.house.all_traps)
        which = Pick("trap", "Trap", traps, TRIP_MINE.name)
        fields = (which, *skill_fields(situation), *help_field(situation))
        if subject == "disarm":
            return Form("Disarm a trap", fields, "A failure sets it off.")
        return Form("Detect a trap", fields)

    def preview(self, situation: GameSituation, inputs: TrapInputs) -> Preview:
        return preview_of(situation, inputs, self._checks(situation, inputs))

    def run(self, situation: GameSituation, inputs: TrapInputs) -> Procedure:
        require_able(situation)
        actor, trap = situation.actor, self._trap(situation, inputs)
        check, disarming = self._checks(situation, inputs)[0], inputs.subject == "disarm"
        it = with_article(trap.name)
        aim = f"to {'disarm' if disarming else 'detect'} {it}"
        yield Headline(f"tries {aim}")
        check, costs = yield from gather(situation, inputs, check)
        thrown = yield from throw(check, aim)
        if not disarming:
            yield thrown.told(f"detects {it}", f"fails to detect {it}")
            return conclude(situation, thrown.passed, check.pool, costs)
        costs += yield from take_action(actor)
        blast = Start(actor.key, TakeHit.key, {"source": trap.name})
        yield thrown.told(f"disarms {it}", f"sets off {it}")
        return conclude(situation, thrown.passed, check.pool, costs, lost=(blast,))

    def _trap(self, situation: GameSituation, inputs: TrapInputs) -> Trap:
        trap = row_named(situation.house.all_traps, inputs.trap)
        if trap is None:
            raise Refusal("Pick the trap.", "trap")
        return trap

    def _checks(self, situation: GameSituation, inputs: TrapInputs) -> list[Check]:
        trap = self._trap(situation, inputs)
        difficulty = trap.disarm if inputs.subject == "disarm" else trap.detect
        return checks_by(situation.actor, inputs.way, difficulty)
