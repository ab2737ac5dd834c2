"""Medicine on a patient: each success heals a wound level."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import Action, Flag, Form, Pick, Preview
from rules.effects import Befall, Harm, Impose
from rules.figures import Condition, Event, Figure, Phase, Status
from rules.impossible_missions.actions.common import (
    DIFFICULTY,
    GameSituation,
    RollInputs,
    actor_checks,
    cost_of_acting,
    headline,
    rating_form,
)
from rules.impossible_missions.checks import (
    Check,
    Modifier,
    choose,
    preview_results,
    roll_for_result,
)
from rules.impossible_missions.conditions import FIRST_AID
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.wounds import level_of, wound_name
from rules.procedure import Outcome, Procedure, look
from rules.refusal import Refusal
from rules.targets import choices, living, living_patient
from rules.words import counted
from rules.working import Line, result

NO_PATIENT = "nobody"  # a question of medical knowledge, rolled like any other skill

_IN_THE_FIELD = Modifier(2, "first aid")
_TRIED = Condition(FIRST_AID, "First aid given", until=Event.NEW_WOUND)


class Treatment(Action[HouseRules, RollInputs]):
    def form(self, situation: GameSituation, subject: str) -> Form:
        actor, alive = situation.actor, living(situation)
        hurt = [each.key for each in alive if each.agent == actor.agent and level_of(each)]
        patients = (*choices(alive), (NO_PATIENT, "No patient"))
        return rating_form(
            situation,
            subject,
            Pick("patient", "Patient", patients, hurt[0] if len(hurt) == 1 else None),
            Flag("first_aid", "First aid in the field (−2)", situation.phase == Phase.MISSION_TIME),
            replace(DIFFICULTY, label="Difficulty, with no patient", rare=True),
        )

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        return preview_results(_checks(situation, inputs), "Levels healed", "Healing")

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        actor, patient = situation.actor, _patient(situation, inputs)
        check = choose(_checks(situation, inputs), inputs.way)
        whom = "their own wounds" if patient.key == actor.key else patient.name
        yield headline(situation, inputs.subject, check, f"to treat {whom}")
        levels = yield from roll_for_result(actor, check, f"to treat {patient.name}")

        effects = cost_of_acting(situation, inputs)
        patient = yield from look("patient", patient)
        if patient.status == Status.DEAD:
            yield result(f"is too late to help {patient.name}")
            return Outcome("Too late", effects)
        if inputs.first_aid:
            effects += (Impose(patient.key, _TRIED),)
        if not levels:
            yield result(f"fails to treat {whom}")
            return Outcome("No help", effects, passed=False)
        yield from _healing(f"treats {whom}", actor, patient, levels)
        effects += (Harm(patient.key, -levels),)
        if patient.status == Status.DYING:
            effects += (Befall(patient.key, Status.ACTIVE),)
        return Outcome("Treated", effects, passed=True)


def _healing(deed: str, medic: Figure, patient: Figure, levels: int) -> Iterator[Line]:
    yield result(deed)
    # The full result, since the levels really healed could give away the patient's total.
    heals = f"Heals up to {counted(levels, 'wound level')}"
    yield Line(f"{heals}.", about=(medic.key,))
    yield result(deed, heals, about=(medic.key,))
    left = max(0, level_of(patient) - levels)
    upshot = f"Down to a {wound_name(left).lower()}" if left else "No wound left"
    yield result(deed, upshot, about=(patient.key,))


def _checks(situation: GameSituation, inputs: RollInputs) -> list[Check]:
    checks = actor_checks(situation, inputs, inputs.subject)
    if inputs.first_aid:
        return [replace(check, modifiers=(*check.modifiers, _IN_THE_FIELD)) for check in checks]
    return checks


def _patient(situation: GameSituation, inputs: RollInputs) -> Figure:
    patient = living_patient(situation, inputs.patient, "Medicine")
    if inputs.first_aid and patient.condition(FIRST_AID) and not situation.by_gm:
        message = f"{patient.name} has had first aid for this wound. The GM may allow another try."
        raise Refusal(message, "first_aid")
    return patient
