from collections.abc import Mapping, Sequence
from typing import Any

from rules.actions import Field
from rules.effects import Effect, Impose, Lift, Start
from rules.figures import Event, Figure, Gear, Pool
from rules.game import Game, by_key, common_actions
from rules.sheets import (
    Audit,
    Dial,
    PoolRule,
    Reference,
    Row,
    Section,
    Speciality,
    Template,
    Track,
    Vitals,
)
from rules.top_secret import body, creation, healing, reference, rows, states
from rules.top_secret.actions.attack import Attack
from rules.top_secret.actions.draws import RollAttributes, RollInitiative, RollLuck
from rules.top_secret.actions.holds import Escape, Squeeze
from rules.top_secret.actions.injuries import FirstAid, TakeHit
from rules.top_secret.actions.moves import Move, Plight, ReloadGun
from rules.top_secret.actions.prepare import FollowUp, Prepare
from rules.top_secret.actions.roll import SHARE, RollCheck
from rules.top_secret.difficulty import Shares
from rules.top_secret.gear import catalogue, dropped
from rules.top_secret.house import ATTRIBUTES, DEFAULT_HOUSE, HouseRules
from rules.top_secret.inputs import LUCK, MODIFIER
from rules.top_secret.sheet import Sheet
from rules.top_secret.tactics import Brawl


class TopSecret(Game[HouseRules]):
    key = "top_secret"
    title = "Top Secret/S.I."
    credit = "Bruce Onder (the close combat of “Up Close and Personal”)"
    tone = "thriller"
    actions = by_key(
        RollCheck(),
        Attack(),
        Prepare(),
        FollowUp(),
        Squeeze(),
        Escape(),
        Move(),
        ReloadGun(),
        Plight(),
        TakeHit(),
        FirstAid(),
        RollAttributes(),
        RollLuck(),
        RollInitiative(),
        *common_actions(catalogue, body.spare),
    )
    gm_moves = (rows.SITUATION, rows.TAKE_A_HIT)
    creation_moves = (rows.ROLL_ATTRIBUTES,)
    keeps_time = True
    knockouts = timed = (states.OUT.name,)
    team_action = RollCheck.key
    cover_subject = "Disguise"
    chase_subject = "Driving"
    general_subjects = ("Fast Talk", "Disguise", "Stealth", "MOV", "STR", "Electronics", "INT")
    turn_order = "by d10 + a tenth of DEX, rolled every round (house rule)"
    orders_each_round = True
    penalty_means = "Taken off every check"
    scale_type = Shares
    default_house = DEFAULT_HOUSE
    tactics_type = Brawl

    def blank(self) -> Template:
        return creation.blank(self.house)

    def templates(self) -> Sequence[Template]:
        return tuple(creation.template(row, self.house) for row in self.house.templates)

    def opponents(self) -> Sequence[Template]:
        return tuple(creation.template(row, self.house) for row in self.house.opponents)

    def starting_pools(self, template: Template, *, agent: bool, named: bool) -> dict[str, Pool]:
        luck = {LUCK.name: Pool(0)} if named else {}
        return luck | super().starting_pools(template, agent=agent, named=named)

    def dials(self, ratings: Mapping[str, Any]) -> Sequence[Dial]:
        return tuple(creation.dials(Sheet(ratings, self.house)))

    def specialities(self) -> Sequence[Speciality]:
        return creation.SPECIALITIES

    def speciality_path(self, ratings: Mapping[str, Any], skill: str, text: str) -> tuple[str, ...]:
        return creation.own_skill_path(Sheet(ratings, self.house), skill, text)

    def audit(self, figure: Figure) -> Audit:
        return creation.audit(figure, self.house)

    def pools(self) -> Sequence[PoolRule]:
        return (*super().pools(), LUCK)

    def tracks(self, ratings: Mapping[str, Any]) -> Sequence[Track]:
        return body.tracks(body.boxes_of(ratings))

    def unconscious(self, figure: Figure) -> bool:
        return super().unconscious(figure) or (figure.hurt and body.unconscious(figure))

    def revive(self, figure: Figure) -> Sequence[Effect]:
        return (*body.wake(figure), Lift(figure.key, states.OUT.name))

    def vitals(self, figure: Figure) -> Vitals:
        return rows.vitals(figure, self.house)

    def sheet(self, figure: Figure) -> Mapping[str, Section]:
        return rows.sections(figure, self.house)

    def attacks(self, figure: Figure) -> Section:
        return rows.attacks(figure, self.house)

    def catalogue(self) -> Sequence[Gear]:
        return catalogue(self.house)

    def handling(self, figure: Figure, gear: Gear) -> Sequence[Row]:
        return (rows.pick_up(gear),) if dropped(gear) else super().handling(figure, gear)

    def team_subjects(self) -> Sequence[str]:
        return (*ATTRIBUTES, *self.house.skill_names)

    def team_fields(self) -> Sequence[Field]:
        return (SHARE, MODIFIER)

    def on(self, event: Event, figure: Figure) -> Sequence[Effect]:
        match event:
            case Event.RECRUITED:
                return (Start(figure.key, RollLuck.key, blind=True),)
            case Event.INITIATIVE:
                slow = states.has(figure, states.SLOW)
                return (Start(figure.key, RollInitiative.key, {"slow": slow}),)
            case Event.NEW_ROUND if states.has(figure, states.FLOWING):
                return (Impose(figure.key, states.CARRIED),)
        return ()

    def after(self, minutes: int, figure: Figure) -> Sequence[Effect]:
        return tuple(healing.after(minutes, figure, self.house))

    def reference(self) -> Sequence[Reference]:
        return reference.tables(self.house)
