"""Harm that no attack dealt, and first aid."""

from rules.actions import Action, Form, Number, Pick, Preview, one_way
from rules.effects import Befall, Harm
from rules.fate import require_in_play
from rules.figures import Figure, Status
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.targets import choices
from rules.top_secret import body, turn
from rules.top_secret import states as s
from rules.top_secret.actions.attack import HARM
from rules.top_secret.bout import Bout, GameSituation
from rules.top_secret.checks import Check, check_of, make
from rules.top_secret.harm import MOST_POINTS, hurt
from rules.top_secret.house import FIRST_AID, HouseRules
from rules.top_secret.inputs import MODIFIER, FightInputs, graded, luck
from rules.top_secret.sheet import Rating, Sheet, part
from rules.words import counted
from rules.working import Headline

_POINTS = Number("points", "Points", 1, MOST_POINTS, 1)
_LOCATION = Pick("location", "Location", (("", "Roll for it"), *body.CHOICES), "")


class HitInputs(FightInputs):
    points: int = 1


class TakeHit(Action[HouseRules, HitInputs]):
    key = "damage"
    inputs = HitInputs
    fixed_form = Form("Take a hit", (_POINTS, HARM, _LOCATION))

    def preview(self, situation: GameSituation, inputs: HitInputs) -> Preview:
        return one_way(f"Take {counted(_POINTS.check(inputs.points), inputs.harm)}")

    def run(self, situation: GameSituation, inputs: HitInputs) -> Procedure:
        require_in_play(situation)
        bout, points = Bout(situation), _POINTS.check(inputs.points)
        if inputs.location not in ("", *body.LOCATIONS):
            raise Refusal("Pick the location.", "location")
        yield Headline("takes a hit")
        location = inputs.location or (yield from bout.random_location(bout.actor))
        yield from hurt(bout, bout.actor, location, points, inputs.harm)
        yield bout.result("takes a hit")
        return Outcome("Hit", tuple(bout.effects), luck(bout, bout.actor))


class FirstAid(Action[HouseRules, FightInputs]):
    key = "first_aid"
    inputs = FightInputs

    def form(self, situation: GameSituation, subject: str) -> Form:
        patients = choices(_patients(situation))
        patient = Pick("target", "Patient", patients, patients[0][0])
        return Form(FIRST_AID, (patient, MODIFIER), "Tends the worst wounds that are untended.")

    def preview(self, situation: GameSituation, inputs: FightInputs) -> Preview:
        return self._check(situation, inputs).preview(f"Roll {FIRST_AID}")

    def run(self, situation: GameSituation, inputs: FightInputs) -> Procedure:
        require_in_play(situation)
        bout, check = Bout(situation), self._check(situation, inputs)
        patient = situation.figure(inputs.target or bout.actor)
        area = _worst_untended(patient)
        whom = "their own wound" if patient.key == bout.actor else patient.name
        yield Headline(f"tends {whom}")
        if not inputs.ruled:
            yield from turn.require(situation, turn.bar_to_acting(situation.actor))
        rolled = yield from make(situation.actor, check, f"for {FIRST_AID}", inputs.ruled)
        grade = rolled.grade
        bout.impose(bout.actor, s.ATTACKED)
        bout.impose(patient.key, s.tended(area.location))
        if grade.passed:
            most = bout.house.healing.first_aid
            healed = counted(min(area.wounds, most), "wound")
            bout.tell(f"{body.spoken(area.location).capitalize()}, {healed} healed")
            bout.effects.append(Harm(patient.key, -most, body.track_of(area.location, body.WOUND)))
            mortal = [each for each in body.areas(patient).values() if each.fatal]
            if patient.status == Status.DYING and mortal in ([], [area]):
                bout.effects.append(Befall(patient.key, Status.ACTIVE))
                bout.tell("No longer dying")
        yield bout.result(f"{'patches' if grade.passed else 'fails to patch'} up {whom}", rolled)
        return graded(bout, self.key, inputs, grade)

    def _check(self, situation: GameSituation, inputs: FightInputs) -> Check:
        sheet = Sheet(situation.actor.ratings, situation.house)
        unskilled = Rating(FIRST_AID, "INT", part(sheet.attribute("INT"), 2))
        return inputs.modified(check_of(situation.actor, sheet.rating(FIRST_AID) or unskilled))


def _patients(situation: GameSituation) -> list[Figure]:
    """The healer's own side first, worst off at its head. The healer is always listed."""
    healer = situation.actor

    def in_need(each: Figure) -> bool:
        return each.status != Status.DEAD and bool(each.hurt if each.veiled else _untended(each))

    def urgency(each: Figure) -> tuple[bool, bool, bool, int]:
        worst = max((area.wounds for area in _untended(each)), default=0)
        return each.agent == healer.agent, in_need(each), each.status == Status.DYING, worst

    return sorted((*filter(in_need, situation.others), healer), key=urgency, reverse=True)


def _untended(patient: Figure) -> list[body.Area]:
    wounded = (each for each in body.areas(patient).values() if each.wounds)
    return [each for each in wounded if not s.has(patient, s.tended(each.location))]


def _worst_untended(patient: Figure) -> body.Area:
    untended = _untended(patient)
    if patient.status == Status.DEAD or not untended:
        raise Refusal(f"First aid can do no more for {patient.name}.", "target")
    return max(untended, key=lambda area: (area.fatal, area.wounds))
