from collections.abc import Mapping, Sequence
from typing import Any

from rules import mission_points
from rules.actions import Action, Field
from rules.effects import Start
from rules.fate import OUT_OF_PLAY, Fate
from rules.figures import Figure, Gear
from rules.game import Game
from rules.impossible_missions import creation, gear, reference, wounds
from rules.impossible_missions.actions.attack import Attack
from rules.impossible_missions.actions.damage import FIRE, TakeDamage
from rules.impossible_missions.actions.fields import DIFFICULTY
from rules.impossible_missions.actions.moves import Aim, Cover, Dodge, Reload
from rules.impossible_missions.actions.roll import RollRating
from rules.impossible_missions.conditions import AIM, ON_FIRE
from rules.impossible_missions.house import DEFAULT_HOUSE, HouseRules
from rules.impossible_missions.rows import Rows
from rules.impossible_missions.tables import PRINTED
from rules.sheets import (
    Audit,
    Dial,
    Level,
    PoolRule,
    Reference,
    Row,
    Section,
    Speciality,
    Template,
    Vitals,
)

_ACTIONS: tuple[Action[Any, Any], ...] = (
    RollRating(),
    Attack(),
    TakeDamage(),
    Aim(),
    Dodge(),
    Reload(),
    Cover(),
    mission_points.SpendPoints(gear.catalogue, ends=(AIM,)),
    mission_points.AnswerInsight(),
    Fate(wounds.spare),
)


class ImpossibleMissions(Game[HouseRules]):
    key = "impossible_missions"
    title = "Impossible Missions"
    credit = "Tom McGrenery"
    actions = {action.key: action for action in _ACTIONS}
    gm_moves = (Row("Give cover", Cover.key), Row("Take damage", TakeDamage.key))
    team_action = RollRating.key
    default_house = DEFAULT_HOUSE

    def blank(self) -> Template:
        return creation.blank()

    def templates(self) -> Sequence[Template]:
        return (
            *(creation.template(row, self.house, printed=True) for row in PRINTED.templates),
            *(creation.template(row, self.house) for row in self.house.templates),
        )

    def opponents(self) -> Sequence[Template]:
        return tuple(creation.template(row, self.house) for row in self.house.opponents)

    def fill(self, template: Template, answers: Sequence[str]) -> Mapping[str, Any]:
        return creation.fill(template, answers)

    def dials(self, ratings: Mapping[str, Any]) -> Sequence[Dial]:
        return creation.dials(ratings, self.house)

    def specialities(self) -> Sequence[Speciality]:
        return creation.specialities(self.house)

    def speciality_path(self, ratings: Mapping[str, Any], skill: str, text: str) -> tuple[str, ...]:
        return creation.speciality_path(ratings, self.house, skill, text)

    def audit(self, figure: Figure) -> Audit:
        return creation.audit(figure, self.house)

    def pools(self) -> Sequence[PoolRule]:
        return mission_points.POOLS

    def wound_track(self) -> Sequence[Level]:
        return wounds.track(self.house)

    def vitals(self, figure: Figure) -> Vitals:
        return wounds.vitals(figure, self.house)

    def sheet(self, figure: Figure) -> Mapping[str, Section]:
        return Rows(figure, self.house).sections()

    def attacks(self, figure: Figure) -> Section:
        return Rows(figure, self.house).attacks()

    def catalogue(self) -> Sequence[Gear]:
        return gear.catalogue(self.house)

    def team_subjects(self) -> Sequence[str]:
        skills = (s.name for s in self.house.skills if s.attributes and not s.speciality)
        return (*skills, *PRINTED.attributes)

    def team_fields(self) -> Sequence[Field]:
        return (DIFFICULTY,)

    def upkeep(self, figure: Figure) -> Sequence[Start]:
        if figure.condition(ON_FIRE) and figure.status not in OUT_OF_PLAY:
            return (Start(figure.key, TakeDamage.key, {"source": FIRE, "called": True}),)
        return ()

    def reference(self) -> Sequence[Reference]:
        return reference.tables(self.house)
