"""A tone is a folder of word lists: its voice, its world and its mission types."""

from functools import cache
from typing import Annotated

from pydantic import Field

from rules.house import Table, read_tables

Choices = Annotated[tuple[str, ...], Field(min_length=1)]


class Names(Table):
    men: Choices
    women: Choices
    surnames: Choices
    feminine: dict[str, str] = {}  # the surnames that change for a woman


class City(Table):
    name: str
    language: str
    havens: Choices
    drops: Choices
    sites: dict[str, str]  # by kind of site


class SiteKind(Table):
    preposition: str
    staff: Choices


class Organisation(Table):
    name: str
    language: str
    ranks: Choices


class World(Table):
    names: dict[str, Names]  # by language
    cities: tuple[City, ...]
    site_kinds: dict[str, SiteKind]
    organisations: tuple[Organisation, ...]


class Role(Table):
    job: str = ""
    title: str = ""


class MissionType(Table):
    """Any situation can be followed by any order, objective and setback of the same type."""

    site_kinds: Choices
    hours: Choices
    subjects: tuple[Role, ...] = ()
    stakes: tuple[str, ...] = ()
    situations: Choices
    orders: Choices
    objectives: Choices
    setbacks: Choices


class Voice(Table):
    title_starts: Choices
    title_ends: Choices
    days: Choices
    drop_spots: Choices
    greetings: Choices
    weaknesses: Choices
    introductions: Choices
    favours: Choices
    constraints: Choices
    sign_offs: Choices


class Tone(Table):
    voice: Voice
    world: World
    mission_types: dict[str, MissionType]


@cache
def load_tone(name: str) -> Tone:
    return Tone.model_validate(
        {part: read_tables(__package__, f"{name}/{part}.toml") for part in Tone.model_fields}
    )
