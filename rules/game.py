"""The one shape that every game has. Nothing outside `rules` knows more of a game than this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self

from rules import cool, mission_points
from rules.actions import Action, Field, H
from rules.asking import AskForPoints
from rules.catalogue import Catalogue
from rules.difficulty import Scale
from rules.effects import Effect, Load, lift
from rules.fate import Fate
from rules.figures import Event, Figure, Gear, Pool
from rules.forecast.tactics import Tactics
from rules.refusal import Refusal
from rules.sheets import (
    Audit,
    Dial,
    Phrase,
    PoolRule,
    Reference,
    Row,
    Section,
    Speciality,
    Template,
    Track,
    Troop,
    Vitals,
)
from rules.weapons import Reload

CIVILIAN = "Civilian"


def by_key(*actions: Action[Any, Any]) -> dict[str, Action[Any, Any]]:
    return {action.key: action for action in actions}


def common_actions(
    gadgets: Callable[[H], Sequence[Gear]],
    spare: Callable[[Figure], tuple[Effect, ...]],
    ends: Sequence[str] = (),
) -> tuple[Action[Any, Any], ...]:
    """What every game with combat rules has: Mission Points, awards and fatal harm."""
    spend = mission_points.SpendPoints(gadgets, ends)
    return (spend, mission_points.AnswerInsight(), AskForPoints(), Fate(spare))


class Game(ABC, Generic[H]):
    """A game as one campaign plays it: the printed rules with that campaign's house rules."""

    key: ClassVar[str]  # stored with campaigns, and the name of the sheet's template
    title: ClassVar[str]
    credit: ClassVar[str]
    actions: ClassVar[Mapping[str, Action[Any, Any]]]
    gm_moves: ClassVar[Sequence[Row]] = ()  # what only the GM does to a character
    creation_moves: ClassVar[Sequence[Row]] = ()  # offered while an agent is half made
    gm_skills: ClassVar[Sequence[Row]] = ()  # done to an agent, and paid for with `Tokens`
    tone: ClassVar[str] = "caper"  # of its briefings, until a campaign chooses another
    plans_deceptions: ClassVar[bool] = False  # in Prep Time, so its written missions favour cons
    has_combat: ClassVar[bool] = True  # or its fights are played from its book
    leads_with_planner: ClassVar[bool] = False  # its book plans missions so, and keeps their hours
    names_war_phases: ClassVar[bool] = False  # the planner says Vanguard, not "enemy close by"
    keeps_time: ClassVar[bool] = False  # something rests on `after`, so the GM can let time pass
    # The action behind "everyone roll this". Its subjects are `team_subjects`, and it takes
    # the inputs of `team_fields`.
    team_action: ClassVar[str]
    cover_subject: ClassVar[str] = ""  # offered first when a cover is tested
    chase_subject: ClassVar[str] = ""  # and in a chase
    # Those of `team_subjects` that a written mission's ways past fall back on, the widest first.
    general_subjects: ClassVar[Sequence[str]] = ()
    turn_order: ClassVar[str]  # "by one AGL roll, ties to the agents"
    orders_each_round: ClassVar[bool] = False
    penalty_means: ClassVar[str]  # for a condition of the table's own: "Added to every difficulty"
    knockouts: ClassVar[Sequence[str]] = ()  # the conditions whose bearer is `unconscious`
    timed: ClassVar[Sequence[str]] = ()  # the conditions whose value is the minutes left
    default_house: H
    scale_type: type[Scale[H]]
    tactics_type: type[Tactics[H]]  # of every game with `has_combat`

    def __init__(self, house: H | None = None) -> None:
        self.house = house or self.default_house

    @classmethod
    def with_tables(cls, tables: Mapping[str, Any]) -> Self:
        """The game with these of its house tables in place of the defaults."""
        default = cls().house
        return cls(default.model_validate(dict(default) | dict(tables)))

    # Making characters

    @abstractmethod
    def blank(self) -> Template:
        """Where the point-buy starts."""

    @abstractmethod
    def templates(self) -> Sequence[Template]: ...

    @abstractmethod
    def opponents(self) -> Sequence[Template]: ...

    def opponent(self, name: str) -> Template:
        for each in self.opponents():
            if each.name == name:
                return each
        raise Refusal(f"{name} is no longer among the stock opponents.")

    def civilian(self) -> Template:
        """A sheet for someone who is no fighter: the stock Civilian, or else a plain one."""
        stock = (each for each in self.opponents() if each.name == CIVILIAN)
        return next(stock, None) or Template(CIVILIAN, ratings=self.civilian_ratings())

    def civilian_ratings(self) -> Mapping[str, Any]:
        return self.blank().ratings

    def starting_pools(self, template: Template, *, agent: bool, named: bool) -> dict[str, Pool]:
        """Borrowed pools too, even while they are switched off, so that any can be switched on."""
        if not self.has_combat:
            return dict(template.pools)
        split = {name: Pool(size, size) for name, size in self.house.point_split if agent}
        start = self.house.cool_rules.start
        return split | ({cool.COOL: Pool(start)} if named else {}) | dict(template.pools)

    def fill(self, template: Template, answers: Sequence[str]) -> Mapping[str, Any]:
        """The template's ratings with its blanks filled. Refuses blank `n` as field `blank_n`."""
        return template.ratings

    @abstractmethod
    def dials(self, ratings: Mapping[str, Any]) -> Sequence[Dial]: ...

    def phrases(self, ratings: Mapping[str, Any]) -> Sequence[Phrase]:
        return ()

    def specialities(self) -> Sequence[Speciality]:
        return ()

    def speciality_path(self, ratings: Mapping[str, Any], skill: str, text: str) -> tuple[str, ...]:
        """Where a new speciality goes in the ratings. Refuses one that is already there."""
        raise Refusal("That skill is not bought with a speciality.", "skill")

    def audit(self, figure: Figure) -> Audit:
        """A new agent against the game's limits, if it checks any."""
        return Audit((), ())

    # Play

    def pools(self) -> Sequence[PoolRule]:
        """Those in use. A figure has no others."""
        if not self.has_combat:
            return ()
        return mission_points.POOLS * self.house.mission_points + (cool.POOL,) * self.house.cool

    def tracks(self, ratings: Mapping[str, Any]) -> Sequence[Track]:
        """The same locations for everyone, though their lengths may rest on the ratings."""
        return ()

    def unconscious(self, figure: Figure) -> bool:
        """Whether its conditions or wounds put it out of action. Rules read `Figure.unconscious`.

        A game whose wounds can do so overrides this, and lists at least one of `knockouts`.
        """
        return any(figure.condition(name) for name in self.knockouts)

    def spare(self, figure: Figure) -> Sequence[Effect]:
        """What leaves a figure just short of fatal harm: nothing, if its harm is not fatal."""
        fate = self.actions.get(Fate.key)
        return fate.spare(figure) if isinstance(fate, Fate) else ()

    def revive(self, figure: Figure) -> Sequence[Effect]:
        """The least that leaves a figure conscious and short of fatal harm."""
        return (*self.spare(figure), *lift(figure, *self.knockouts))

    @abstractmethod
    def vitals(self, figure: Figure) -> Vitals: ...

    @abstractmethod
    def sheet(self, figure: Figure) -> Mapping[str, Section]:
        """The sections that this game's sheet template lays out."""

    def attacks(self, figure: Figure) -> Section:
        """A row for each way to attack, the likeliest first. A weapon's subject is its key."""
        return Section(())

    def catalogue(self) -> Sequence[Gear]:
        return ()

    @cached_property
    def listings(self) -> Catalogue:
        every = type(self)(self.house.with_removed_gear()).catalogue()
        return Catalogue(self.catalogue(), every, self.house.renamed_gear)

    def handling(self, figure: Figure, gear: Gear) -> Sequence[Row]:
        """What can be done with an item just now, besides attacking."""
        wanting = gear.weapon and gear.capacity and (gear.ammo or 0) < gear.capacity
        return (Row("Reload", Reload.key, gear.key, at_once=True),) if wanting else ()

    @abstractmethod
    def team_subjects(self) -> Sequence[str]: ...

    @abstractmethod
    def team_fields(self) -> Sequence[Field]: ...

    def scale(self) -> Scale[H]:
        """How a roll of `team_action` is made easier or harder in words."""
        return self.scale_type(self.house)

    def cover_subjects(self) -> Sequence[str]:
        """Those of `team_subjects` that pass or fail, and so can test a cover."""
        return self.team_subjects()

    @abstractmethod
    def on(self, event: Event, figure: Figure) -> Sequence[Effect]:
        """What befalls a figure, which still has the conditions that the event is about to end.

        For `Event.INITIATIVE` this must lead to a `Rank`. One of a group stands for all: one
        with a condition that this event ends, if there is such a one.
        """

    def after(self, minutes: int, figure: Figure) -> Sequence[Effect]:
        """What befalls a figure as time passes."""
        return ()

    # Missions

    def combat_value(self, figure: Figure) -> int:
        """What a figure is worth in a fight. Sides with equal sums should be evenly matched.

        An opponent with no attacks is worth 0, and the planner never sends one.
        """
        tactics = self.tactics()
        measures = tactics.measures(figure)
        return tactics.formula.value(measures) if measures else 0

    def tactics(self) -> Tactics[H]:
        """How a forecast plays this game's fights."""
        if not self.has_combat:
            raise Refusal(f"{self.title} has no fights to forecast.")
        return self.tactics_type(self.house)

    def strengths(self, figure: Figure) -> Sequence[str]:
        """What a figure is best at, skills before attributes. Briefings call on the first few."""
        ranked = [
            (name == "attributes", -row.rating, row.label)
            for name, section in self.sheet(figure).items()
            for row in section.rows
            if row.action == self.team_action and row.rating and not section.folded
        ]
        return [label for *_, label in sorted(ranked)]

    def troops(self) -> Sequence[Troop]:
        """The kinds of enemy that the planner can send. Their rolls cover 0 to 99."""
        values = {each.name: self.combat_value(self.figure_of(each)) for each in self.opponents()}
        fighters = [(name, value) for name, value in values.items() if value]
        troops, hunting = [], self.house.hunting
        for place, (name, value) in enumerate(fighters):
            lowest, highest = 100 * place // len(fighters), 100 * (place + 1) // len(fighters) - 1
            ranks = ((name, value),)
            troops.append(Troop(name, lowest, highest, hunting.espionage, hunting.spotting, ranks))
        return troops

    def figure_of(self, template: Template, *, agent: bool = False) -> Figure:
        """A stock opponent or a ready-made agent, outside any campaign."""
        pools = self.starting_pools(template, agent=agent, named=agent)
        gear = tuple(replace(item, key=str(n)) for n, item in enumerate(template.gear))
        return Figure("", template.name, agent, ratings=template.ratings, pools=pools, gear=gear)

    def recover(self, figure: Figure) -> Sequence[Effect]:
        """What an agent gets back between missions."""
        return tuple(Load(gear.key, gear.capacity) for gear in figure.gear if gear.capacity)

    def mission_awards(self) -> Mapping[str, int]:
        """What the debrief proposes for each agent, by pool."""
        return {}

    @abstractmethod
    def reference(self) -> Sequence[Reference]: ...
