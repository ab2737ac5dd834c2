"""House rules. Play reads skills and weapons through them, so that a campaign can add its own."""

from typing import Self

from pydantic import Field, model_validator

from rules.house import House, Table, read_tables
from rules.impossible_missions.tables import PRINTED, Model, NamedModel, ReadyMade, Skill

_PRINTED_SKILLS = {skill.name: skill for skill in PRINTED.skills}


class Equipment(Table):
    name: str
    description: str = ""
    armour: int = Field(default=0, ge=0, le=20)
    weapon: Model | None = None


class HouseRules(House):
    deep_wound_penalty: int = Field(ge=0, le=10)
    equipment: tuple[Equipment, ...]
    templates: tuple[ReadyMade, ...]
    opponents: tuple[ReadyMade, ...]
    own_skills: tuple[Skill, ...] = ()
    own_weapons: tuple[NamedModel, ...] = ()

    @property
    def skills(self) -> tuple[Skill, ...]:
        return PRINTED.skills + self.own_skills

    @property
    def weapons(self) -> tuple[NamedModel, ...]:
        return PRINTED.weapons + self.own_weapons

    def skill(self, name: str) -> Skill | None:
        """The skill behind a name on a sheet, such as "Guns" or "Pilot: Boats"."""
        stem, colon, _ = name.partition(":")
        skill = _PRINTED_SKILLS.get(stem) or next(
            (each for each in self.own_skills if each.name == stem), None
        )
        return skill if skill and (skill.speciality or not colon) else None

    @model_validator(mode="after")
    def _names_lead_somewhere(self) -> Self:
        for model in (*self.own_weapons, *(item.weapon for item in self.equipment)):
            if model and model.type not in PRINTED.weapon_types:
                raise ValueError(f"“{model.type}” is not a type of weapon.")
        listed = {each.name for each in self.weapons} | {each.name for each in self.equipment}
        for character in (*self.templates, *self.opponents):
            for name in character.gear:
                if name not in listed:
                    raise ValueError(f"{character.name} carries “{name}”, which is not listed.")
        return self


DEFAULT_HOUSE = HouseRules.model_validate(read_tables("rules.impossible_missions", "house.toml"))
