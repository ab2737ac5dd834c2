"""A Medical roll between missions, which lowers one injury by one degree."""

from rules.actions import Action, Form, Pick, Preview, Way
from rules.classified import wounds
from rules.classified.actions.fields import (
    MODIFIER,
    GameSituation,
    SkillInputs,
    modifier,
    picked_location,
)
from rules.classified.checks import Opposition, check_for, difficulty, roll_against
from rules.classified.house import HouseRules
from rules.classified.odds import within_scale
from rules.classified.tables import LOCATIONS, MEDICAL
from rules.effects import Befall, Effect, Harm, Impose
from rules.fate import require_in_play
from rules.figures import Figure, Phase, Status
from rules.procedure import Outcome, Procedure, look
from rules.refusal import Refusal
from rules.rulings import conclude
from rules.targets import choices, living, living_patient
from rules.working import Headline, Term, result

WORST = "worst"


class TreatInputs(SkillInputs):
    patient: str = ""
    location: str = WORST


class Treat(Action[HouseRules, TreatInputs]):
    key = "treat"
    inputs = TreatInputs

    def form(self, situation: GameSituation, subject: str) -> Form:
        actor, house = situation.actor, situation.house
        rating = check_for(actor, house, MEDICAL).rating
        hurt = [each for each in living(situation) if each.hurt or wounds.injuries(each)]
        if not hurt:
            raise Refusal("Nobody here has an injury to treat.")
        known = {key for each in hurt for key, _ in wounds.injuries(each)}
        places = ((key, name) for key, name in LOCATIONS.items() if key in known)
        fields = (
            Pick("patient", "Patient", choices(hurt), hurt[0].key if len(hurt) == 1 else None),
            Pick("location", "Injury", ((WORST, "The worst untreated"), *places), WORST),
            MODIFIER,
        )
        rule = (
            f"House rule: Medical against {house.injuries.medical} for each degree lowers an "
            "injury by one. Each injury gets one try between missions."
        )
        return Form("Treat an injury", fields, rule, rating=("points", rating.name))

    def preview(self, situation: GameSituation, inputs: TreatInputs) -> Preview:
        check = check_for(situation.actor, situation.house, MEDICAL, modifier(inputs))
        if not inputs.patient:
            return Preview((Way(f"Roll {check.rating}", terms=check.terms()),))
        patient = _patient(situation, inputs)
        if patient.veiled:
            hidden = Opposition(0, (Term(f"against {patient.name}’s injury"),), patient)
            return Preview((check.way(hidden),))
        location = _injury(situation, patient, inputs)
        return Preview((check.way(_difficulty(situation, patient, location)),))

    def run(self, situation: GameSituation, inputs: TreatInputs) -> Procedure:
        require_in_play(situation)
        actor, patient = situation.actor, _patient(situation, inputs)
        check = check_for(actor, situation.house, MEDICAL, modifier(inputs))
        location = _injury(situation, patient, inputs)
        against, place = _difficulty(situation, patient, location), LOCATIONS[location].lower()
        injury = f"their own {place}" if patient.key == actor.key else f"{patient.name}’s {place}"
        yield Headline(f"treats {injury}")
        throw = yield from roll_against(actor, check, against, f"to treat {patient.name}")

        patient = yield from look("patient", patient)
        degree = wounds.degree_at(patient, location)
        if patient.status == Status.DEAD or not degree:
            yield result(f"is too late to treat {injury}")
            return Outcome("Too late")
        tried, cure = (Impose(patient.key, wounds.treated(location)),), _cure(patient, location)
        yield throw.told(f"treats {injury}", f"fails to treat {injury}")
        if throw.passed:
            left = f"Down to {wounds.degree_name(degree - 1)}" if degree > 1 else "Healed"
            yield result(f"treats {injury}", left, about=(patient.key,))
        verdicts = ("Treated", "No help")
        return conclude(situation, throw.passed, check.pool, tried, won=cure, verdicts=verdicts)


def _patient(situation: GameSituation, inputs: TreatInputs) -> Figure:
    if situation.phase == Phase.MISSION_TIME and not situation.by_gm:
        raise Refusal("Injuries are treated between missions. The GM may allow it sooner.")
    return living_patient(situation, inputs.patient, "treatment")


def _injury(situation: GameSituation, patient: Figure, inputs: TreatInputs) -> str:
    hurt = [key for key, _ in wounds.injuries(patient)]
    if not hurt:
        raise Refusal(f"{patient.name} has no injury.", "patient")
    if inputs.location != WORST:
        if picked_location(situation.house, inputs.location).key not in hurt:
            raise Refusal(f"{patient.name} has no injury there.", "location")
        hurt = [inputs.location]
    untreated = [key for key in hurt if not patient.condition(wounds.treated(key).name)]
    if not (untreated or situation.by_gm):
        message = "That has had its one treatment until the next mission. The GM may try again."
        raise Refusal(message, "location")
    return (untreated or hurt)[0]


def _difficulty(situation: GameSituation, patient: Figure, location: str) -> Opposition:
    degree = wounds.degree_at(patient, location)
    value = within_scale(situation.house.injuries.medical * degree)
    place = LOCATIONS[location].lower()
    against = difficulty(value, f"for a {wounds.degree_name(degree)} ({place})")
    return against if patient.key == situation.actor.key else against._replace(rests_on=patient)


def _cure(patient: Figure, location: str) -> tuple[Effect, ...]:
    lowered = Harm(patient.key, -1, location)
    if patient.status == Status.DYING and set(wounds.mortal(patient)) <= {location}:
        return (lowered, Befall(patient.key, Status.ACTIVE))
    return (lowered,)
