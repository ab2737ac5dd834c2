"""An obstacle's ways past: its lines, the rolls that they name, and who could try them."""

from functools import partial

from campaign import limits
from campaign.models import Campaign
from campaign.reading.cache import cached
from characters.figures import cast, figure, version_of
from characters.models import Character
from characters.team import on_the_team
from missions.preparing.scenes.lines import BULLET
from rules.named_rolls import NamedRoll, RollReader, subjects_on_sheet


def lines_of(ways: str) -> list[str]:
    """Without their list marks, or any that is empty."""
    lines = (BULLET.sub("", line).strip() for line in ways.splitlines())
    return [line for line in lines if line]


def reader_for(campaign: Campaign) -> RollReader:
    """It also knows the skills that are only on an agent's sheet, such as a speciality."""

    def own(agent: Character) -> list[str]:
        return subjects_on_sheet(campaign.game, figure(agent))

    subjects = [
        subject
        for agent in filter(on_the_team, cast(campaign))
        for subject in cached(("subjects on sheet", version_of(agent)), partial(own, agent))
    ]
    return RollReader(campaign.game, subjects)


def rolls_by_line(reader: RollReader, ways: str) -> list[tuple[str, list[NamedRoll]]]:
    """The editor takes any text, so lines past the limit are shown but not read."""
    return [
        (line, reader.rolls_in(line[: limits.WAY]) if place < limits.WAYS else [])
        for place, line in enumerate(lines_of(ways))
    ]
