"""A tone is a folder of word lists: its voice, its world, its mission types and their parts."""

from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

from pydantic import model_validator

from missions.writer.rows import (
    Betrayal,
    Echo,
    Handout,
    Lead,
    MissionType,
    Row,
    Rows,
    Secret,
    Site,
    Some,
    Suspicion,
    Tell,
    Words,
)
from rules.house import Table, read_tables
from rules.refusal import Refusal

TONES = {
    "caper": "Cold War caper",
    "thriller": "Modern thriller",
    "super_spy": "Super-spy",
    "frontier": "Frontier",
}

LISTS = ("world", "sites", "cast", "leads", "secrets", "handouts", "past")


class Names(Table):
    men: Words
    women: Words
    surnames: Words
    feminine: dict[str, str] = {}  # the surnames that change for a woman


class City(Table):
    name: str = ""
    language: str
    havens: Words
    drops: Words
    sites: dict[str, str] = {}  # by kind of site


class Organisation(Row):
    language: str
    ranks: Words


class Runner(Row):
    """The text is the job of whoever runs the villain's errands."""

    want: str


class Voice(Table):
    title_starts: Words
    title_ends: Words
    days: Words
    drop_spots: Rows
    greetings: Rows
    plots: Rows
    plot_lines: Rows
    motives: Rows
    weaknesses: Rows
    introductions: Rows
    favours: Rows
    constraints: Rows
    sign_offs: Rows

    @model_validator(mode="before")
    @classmethod
    def _cross_plot_tables(cls, voice: dict[str, Any]) -> dict[str, Any]:
        """Two d10 tables are a list of a hundred plots."""
        tables = voice.get("plots")
        if not isinstance(tables, dict):
            return voice
        plots = []
        for nature in ("beings", "things"):
            for aim, target in product(tables["aims"], tables[nature]):
                verb, *verb_tags = aim[nature].split(" #")
                plots.append(" #".join([f"{verb} {target}", *verb_tags]))
        return {**voice, "plots": plots}


class Tone(Table):
    voice: Voice
    mission_types: Some[MissionType]
    names: dict[str, Names]  # by language
    manners: Rows
    # world.toml
    organisations: Some[Organisation]
    cities: tuple[City, ...]
    elsewhere: City  # the language, havens and drops for a place that a GM types
    # sites.toml
    sites: dict[str, Site]
    # cast.toml
    runners: Some[Runner]
    contacts: Rows  # what one wants
    tells: Some[Tell]
    suspicions: Some[Suspicion]
    betrayals: Some[Betrayal]
    # leads.toml
    means: Some[Lead]
    meeting: Some[Lead]
    slip: Some[Lead]
    rounds: Rows
    # secrets.toml
    ways_in: Some[Secret]
    levers: Some[Secret]
    # handouts.toml
    handouts: Some[Handout]
    # past.toml
    past: dict[str, Some[Echo]]  # by the sort of thing that comes back


def read_list(name: str) -> dict[str, Any]:
    return read_tables(__package__, f"{name}.toml")


def subjects() -> dict[str, str]:
    """What a campaign can strike, with labels."""
    return read_list("common/subjects")


@cache
def load_talents() -> dict[str, list[str]]:
    return {talent: words.split() for talent, words in read_list("common/talents").items()}


@cache
def load_tone(name: str) -> Tone:
    if name not in TONES:
        raise Refusal(f"There is no tone called “{name}”.")
    lists = {key: rows for each in LISTS for key, rows in read_list(f"{name}/{each}").items()}
    types = sorted(each.name for each in files(__package__).joinpath(name, "types").iterdir())
    strangers = read_list("common/strangers") | read_list(f"{name}/strangers")
    return Tone(
        voice=Voice.model_validate(read_list(f"{name}/voice")),
        mission_types=tuple(
            read_list(f"{name}/types/{each.removesuffix('.toml')}") for each in types
        ),
        names=read_list("common/names"),
        manners=strangers["quirks"],
        **lists,
    )
