from collections.abc import Mapping, Sequence
from typing import Any

from rules.actions import Field
from rules.effects import Effect, Rank
from rules.figures import Event, Figure, Gear
from rules.game import Game, by_key
from rules.refusal import Refusal
from rules.rhand import reference
from rules.rhand.actions import DropSkill, NoteInjury, RollSkill, base_odds_field, check_for
from rules.rhand.difficulty import BaseOdds
from rules.rhand.house import DEFAULT_HOUSE, HouseRules
from rules.rhand.sheet import Sheet
from rules.sheets import (
    Dial,
    Fact,
    Reference,
    Row,
    Section,
    Speciality,
    Template,
    Troop,
    Vitals,
)
from rules.working import Term

_NOTE_INJURY = Row("Note an injury", NoteInjury.key, detail="In your own words")
_DROP_SKILL = Row("Strike out a skill", DropSkill.key)


class Rhand(Game[HouseRules]):
    key = "rhand"
    title = "Rhand: Morningstar Missions"
    credit = "Leading Edge Games"
    tone = "frontier"
    has_combat = False
    leads_with_planner = True
    names_war_phases = True
    actions = by_key(RollSkill(), NoteInjury(), DropSkill())
    gm_moves = (_NOTE_INJURY,)
    team_action = RollSkill.key
    cover_subject = "Espionage"
    chase_subject = "Riding"
    general_subjects = ("Diplomacy", "Espionage", "Scouting")
    turn_order = "by Combat Value, and the fight itself is played from the book"
    penalty_means = "Taken off the level of every skill"
    scale_type = BaseOdds
    default_house = DEFAULT_HOUSE

    def blank(self) -> Template:
        return Template("Agent", "Copied from the book’s sheet.", Sheet(10, {}).stored())

    def templates(self) -> Sequence[Template]:
        return tuple(
            Template(
                row.name,
                row.blurb,
                Sheet(row.combat_value, row.skills).stored(),
                gear=tuple(map(Gear, row.gear)),
                house=True,
            )
            for row in self.house.templates
        )

    def opponents(self) -> Sequence[Template]:
        return tuple(
            Template(name, f"Skill level {level}.", Sheet(value, row.skills).stored(), house=True)
            for row in self.house.troops
            for level, (name, value) in enumerate(row.ranks, 1)
        )

    def troops(self) -> Sequence[Troop]:
        return tuple(
            Troop(row.name, row.lowest, row.highest, row.espionage, row.spotting, row.ranks)
            for row in self.house.troops
        )

    def combat_value(self, figure: Figure) -> int:
        return Sheet.read(figure.ratings).combat_value

    def dials(self, ratings: Mapping[str, Any]) -> Sequence[Dial]:
        return Sheet.read(ratings).dials

    def specialities(self) -> Sequence[Speciality]:
        return (Speciality("New skill", "Skill", tuple(self.team_subjects())),)

    def speciality_path(self, ratings: Mapping[str, Any], skill: str, text: str) -> tuple[str, ...]:
        name = " ".join(text.split())
        if not name:
            raise Refusal("Name the skill.", "text")
        if known := Sheet.read(ratings).spelling(name):
            raise Refusal(f"{known} is already on the sheet.", "text")
        return ("skills", name)

    def vitals(self, figure: Figure) -> Vitals:
        sheet = Sheet.read(figure.ratings)
        harm = ", ".join(each.label for each in figure.injuries)
        facts = (Fact("Combat Value", str(sheet.combat_value)),)
        return Vitals(f"Hurt: {harm}" if harm else "Unhurt", "None", sheet.summary, facts)

    def sheet(self, figure: Figure) -> Mapping[str, Section]:
        odds, skills = self.house.base_odds, Sheet.read(figure.ratings).skills
        rows = [
            Row(name, RollSkill.key, name, level, chance=check_for(figure, name, odds).chance)
            for name, level in skills.items()
        ]
        untrained = check_for(figure, "", odds).chance
        rows.append(Row("Any other skill", RollSkill.key, rating=0, chance=untrained))
        return {
            "skills": Section(tuple(rows), (Term(f"At Base Odds {odds} (house rule)"),)),
            "injuries": Section((_NOTE_INJURY,)),
            "upkeep": Section((_DROP_SKILL,) if skills else ()),
        }

    def team_subjects(self) -> Sequence[str]:
        return sorted(skill.name for skill in self.house.skills)

    def team_fields(self) -> Sequence[Field]:
        return (base_odds_field(self.house),)

    def on(self, event: Event, figure: Figure) -> Sequence[Effect]:
        return (Rank(figure.key, self.combat_value(figure)),) if event == Event.INITIATIVE else ()

    def reference(self) -> Sequence[Reference]:
        return reference.tables(self.house)
