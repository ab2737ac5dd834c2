"""A scene's obstacles, with each agent's odds at the ways past."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from django.utils.safestring import SafeString

from campaign.models import Seat
from campaign.reading.cache import cached
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from campaign.texts.renderer import Renderer
from campaign.texts.sources import Text
from characters.actions.named import chance_of
from characters.figures import CHARACTERS, version_of
from characters.models import Character
from characters.team import why_left_out
from missions.files.dossiers.links import load_links
from missions.models import Mission, Obstacle, Scene
from missions.preparing.obstacles.ways import reader_for, rolls_by_line
from missions.preparing.team import team_of
from rules.named_rolls import NamedRoll, RollReader

_TITLES = ("The", "Dr", "Dr.", "Mr", "Mr.", "Mrs", "Mrs.", "Ms", "Miss", "Sir", "Agent", "Major")


@dataclass(frozen=True)
class Odds:
    agent: str
    name: str
    short: str  # their first name, if nobody else on the team has it
    chance: Fraction


@dataclass(frozen=True)
class Way:
    words: SafeString
    rolls: list[tuple[str, list[Odds]]]  # each one's label, with the agents who can make it
    nearly: str  # the roll that it may have been meant to name


@dataclass(frozen=True)
class Shown:
    key: str
    text: SafeString
    ways: list[Way]


@region(
    "preparing/obstacles/list.html", reads=(Obstacle, Scene, Mission, LINK_TARGETS, *CHARACTERS)
)
def obstacles(seat: Seat, scene: str, playing: bool = False) -> Context:
    found = Obstacle.objects.visible_to(seat).filter(scene__key=scene).select_related("mission")
    context = {"scene": scene, "playing": playing}
    if not found:
        return context
    load_links(seat, [each.key for each in found if "[" in each.text + each.ways])
    reader = reader_for(seat.campaign)
    team = [each for each in team_of(seat.campaign, found[0].mission) if not why_left_out(each)]
    shown = [_shown(seat, each, reader, team) for each in found]
    return context | {"obstacles": shown, "has_team": bool(team), "example": reader.example}


def _shown(seat: Seat, obstacle: Obstacle, reader: RollReader, team: list[Character]) -> Shown:
    obstacle.campaign, renderer = seat.campaign, Renderer(seat)
    ways = []
    for line, rolls in rolls_by_line(reader, obstacle.ways):
        words = Text.source(line)
        words.record_type, words.key, words.field = obstacle.type_name, obstacle.key, "ways"
        odds = [(roll.label, _odds(seat, roll, team)) for roll in rolls]
        ways.append(Way(renderer.line(words), odds, "" if rolls else reader.nearly(line)))
    return Shown(obstacle.key, renderer.block(obstacle.text_for("text", seat)), ways)


def _odds(seat: Seat, roll: NamedRoll, team: list[Character]) -> list[Odds]:
    """In the team's order, so that a wound moves no button."""
    odds, firsts = [], [each.name.split(" ")[0] for each in team]
    for agent, first in zip(team, firsts, strict=True):
        key = ("chance", roll.label, version_of(agent))
        chance = cached(key, partial(chance_of, seat, agent, roll.inputs))
        if chance is not None:
            short = first if firsts.count(first) == 1 and first not in _TITLES else agent.name
            odds.append(Odds(agent.key, agent.name, short, chance))
    return odds
