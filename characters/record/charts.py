"""The record as bars: a chart for each heading, and in it a line for each agent."""

from dataclasses import dataclass

from characters.record.projections import Heading, TeamRecord
from characters.sheets.timeline import MOST_LABELS

WIDTH, REACH = 340, 20  # of one agent's line and of the longest bar, in the chart's own units
WIDEST_BAR = 18


@dataclass(frozen=True)
class Band:
    name: str
    up: int  # in all
    down: int
    rises: str  # SVG paths
    falls: str


@dataclass(frozen=True)
class Chart:
    heading: Heading
    most: int  # what the longest bar stands for
    bands: list[Band]
    labels: list[tuple[float, int]]  # where each game session's number goes


def charts_of(record: TeamRecord) -> list[Chart]:
    moved = (each for each in record.headings if any(each in c.tallies for c in record.totals))
    return [_chart(record, heading) for heading in moved]


def _chart(record: TeamRecord, heading: Heading) -> Chart:
    slot = WIDTH / len(record.rows)
    middles = [slot * (place + 0.5) for place in range(len(record.rows))]
    width = min(WIDEST_BAR, slot * 0.7)
    lines = [
        [row.cells[column].tally(heading) for row in record.rows]
        for column in range(len(record.names))
    ]
    most = max(max(each.up, each.down) for line in lines for each in line) or 1

    def bars(amounts: list[int]) -> str:
        return "".join(
            f"M{x - width / 2:.1f} 0v{REACH * amount / most:.1f}h{width:.1f}V0z"
            for x, amount in zip(middles, amounts, strict=True)
            if amount
        )

    bands = []
    for name, line, totals in zip(record.names, lines, record.totals, strict=True):
        total = totals.tally(heading)
        rises, falls = bars([-each.up for each in line]), bars([each.down for each in line])
        bands.append(Band(name, total.up, total.down, rises, falls))
    sessions = [
        (x, n) for x, row in zip(middles, record.rows, strict=True) if (n := row.period.number)
    ]
    every = len(sessions) // MOST_LABELS + 1
    labels = [(round(x, 1), number) for x, number in sessions if number % every == 0]
    return Chart(heading, most, bands, labels)
