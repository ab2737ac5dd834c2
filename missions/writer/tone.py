"""A tone is a folder of word lists: its voice, its world, its mission types and its obstacles."""

from functools import cache, cached_property
from itertools import product
from typing import Annotated, Any, Literal, TypeVar
from zlib import crc32

from pydantic import Field, model_validator

from rules.house import Table, read_tables
from rules.refusal import Refusal

TONES = {
    "caper": "Cold War caper",
    "thriller": "Modern thriller",
    "super_spy": "Super-spy",
    "frontier": "Frontier",
}

Terrain = Literal[
    "City", "Docks", "Farmland", "Forest", "Hills", "Mountains",
    "Marsh", "Desert", "Plains", "Ruins", "Indoors",
]  # fmt: skip


class Row(Table):
    """Written as "The soup is poisoned. #poison", where the tags are subjects to strike."""

    text: str
    tags: frozenset[str] = frozenset()

    @model_validator(mode="before")
    @classmethod
    def _split_tags(cls, row: Any) -> Any:
        fields = {"text": row} if isinstance(row, str) else row
        text, *tags = fields["text"].split(" #")
        return {**fields, "text": text, "tags": tags}

    @cached_property
    def key(self) -> str:
        """Stored in place of the row. It survives the reordering of a list."""
        return f"{crc32(self.text.encode()):08x}"


AnyRow = TypeVar("AnyRow", bound=Row)
Words = Annotated[tuple[str, ...], Field(min_length=1)]
Rows = Annotated[tuple[Row, ...], Field(min_length=1)]


class Names(Table):
    men: Words
    women: Words
    surnames: Words
    feminine: dict[str, str] = {}  # the surnames that change for a woman


class City(Table):
    name: str
    language: str
    havens: Words
    drops: Words
    sites: dict[str, str]  # by kind of site


class SiteKind(Table):
    at: str = "at"  # for the slot {at}: one is "aboard" an airship
    preposition: str  # before the name of the city
    terrains: tuple[Terrain, ...]
    staff: Words


class Organisation(Row):
    language: str
    ranks: Words


class World(Table):
    cities: tuple[City, ...]
    site_kinds: dict[str, SiteKind]
    organisations: tuple[Organisation, ...]


class Role(Row):
    """The text is a job."""

    title: str = ""


class MissionType(Row):
    """Any situation can be followed by any order, objective and setback of the same type."""

    kind: Literal["", "guard", "escort", "holding_action", "defense", "special_action_squad"] = ""
    risks: tuple[int, int] = (2, 6)
    site_kinds: tuple[str, ...] = ()  # any, if none is named
    hours: Words = ("dawn", "noon", "dusk", "midnight")
    subjects: tuple[Role, ...] = ()
    stakes: tuple[Row, ...] = ()
    situations: Rows
    orders: Rows
    objectives: Rows
    setbacks: Rows


class Obstacle(Row):
    ways: dict[str, str] = Field(min_length=2)  # by talent; each follows "Someone could"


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
    returns: Rows
    loose_ends: Rows
    introductions: Rows
    favours: Rows
    constraints: Rows
    sign_offs: Rows
    truths: Rows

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
    world: World
    mission_types: tuple[MissionType, ...]
    obstacles: tuple[Obstacle, ...]
    names: dict[str, Names]  # by language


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
    own = read_list(f"{name}/obstacles")
    borrowed = read_list("common/obstacles")["obstacles"] if own["with_common"] else []
    return Tone(
        voice=Voice.model_validate(read_list(f"{name}/voice")),
        world=World.model_validate(read_list(f"{name}/world")),
        mission_types=tuple(read_list(f"{name}/mission_types").values()),
        obstacles=(*own["obstacles"], *borrowed),
        names=read_list("common/names"),
    )
