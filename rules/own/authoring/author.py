"""What the GM's pages do with a definition."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rules.authoring import Authoring, Difference, Flaw, Sample, Tables
from rules.figures import Figure
from rules.house import GearRow, House, Named, offered, row_named
from rules.own.authoring import editing, file
from rules.own.authoring.adopting import adopt
from rules.own.authoring.faults import Misfit, faults
from rules.own.authoring.guides import GUIDES
from rules.own.definition.house import Definition, in_use
from rules.own.definition.tables import Check, Keyed, Rating
from rules.own.play.attempts import Attempt, Rated, rated_row, rollable
from rules.own.sheets import creation
from rules.own.sheets.sheet import Sheet
from rules.refusal import Refusal
from rules.words import fold


class Author(Authoring):
    groups = {
        "The core": ("about", "checks", "ratings"),
        "More for the sheet": ("derived", "pools", "tracks", "lists", "ladder", "budgets"),
        "Fights and gear": ("turn_order", "weapons", "gear"),
        "Ready to play": ("agents", "opponents"),
    }
    in_vitals = ("pools", "tracks")
    most_bytes = file.MOST_BYTES

    def __init__(self, house: Definition) -> None:
        self.house = house

    def row(self, table: str, name: str) -> Named | None:
        rows = [each for each in getattr(self.house, table) if in_use(each)]
        if rows and isinstance(rows[0], GearRow):
            name = self.house.present_gear_name(name)
        former = (r for r in rows if isinstance(r, Keyed) and fold(name) in map(fold, r.formerly))
        return row_named(rows, name) or next(former, None)

    def new_row(self, table: str) -> Mapping[str, Any]:
        """A rating is most likely one more of the kind that ends the list."""
        ratings = offered(self.house.ratings)
        if table != "ratings" or not ratings:
            return {}
        return ratings[-1].model_dump(include={"group", "low", "high", "start"})

    def set_table(self, table: str, value: Any) -> Tables:
        with _at_its_field():
            return self._to(editing.renamed(editing.with_tables(self.house, {table: value})))

    def save_row(self, table: str, was: str, row: Mapping[str, Any]) -> Tables:
        with _at_its_field():
            return self._to(editing.save_row(self.house, table, was, row))

    def remove_row(self, table: str, name: str) -> Tables:
        return self._to(editing.remove_row(self.house, table, name))

    def flaws(self) -> Sequence[Flaw]:
        return [Flaw(each.table, each.row, each.told) for each in faults(self.house)]

    def guide(self, table: str) -> Sequence[tuple[str, str]]:
        return GUIDES.get(table, ())

    def sample(self, row: Named) -> Sample | None:
        if not isinstance(row, Check):
            return None
        house = self.house
        template = next(iter(creation.templates(house.agents[:1], house)), creation.blank(house))
        figure = Figure("", template.name, True, ratings=template.ratings)
        try:
            tapped = self._typical(row, figure)
            odds = Attempt(figure, house, tapped).odds if tapped else None
        except Refusal:  # `flaws` tells of it
            return None
        if not (tapped and odds):
            return None
        return Sample(f"With {tapped}", [(band.name, chance) for band, chance in odds])

    def write_file(self) -> str:
        return file.write_game(self.house)

    def read_file(self, content: bytes) -> House:
        return file.read_game(content)

    def adopt(self, incoming: House) -> tuple[Tables, Sequence[Difference]]:
        assert isinstance(incoming, Definition)
        after, changes = adopt(self.house, incoming)
        return self._to(after), [Difference(each.table, str(each)) for each in changes]

    def _typical(self, check: Check, figure: Figure) -> Rated | None:
        """A rating that rolls it, in the middle of its range, or else a middling other value."""
        house, sheet = self.house, Sheet.read(self.house, figure.ratings)
        rows = [each for each in rollable(house) if house.check_of(each) == check]
        if not rows:
            return None
        if isinstance(first := rows[0], Rating):
            return rated_row(figure, sheet, first)._replace(value=(first.low + first.high + 1) // 2)
        others = sorted((rated_row(figure, sheet, row) for row in rows), key=lambda r: r.value)
        return others[len(others) // 2]

    def _to(self, after: Definition) -> Tables:
        return editing.changed_tables(self.house, after)


@contextmanager
def _at_its_field() -> Iterator[None]:
    """In a form, a mistake stands beside its field and need not name its place."""
    try:
        yield
    except Misfit as misfit:
        fault = misfit.fault
        # What a table refuses as a whole is a name that it already has, or one row too many.
        field = fault.field.partition(",")[0] if fault.field or fault.row else "name"
        raise Refusal(fault.message, field) from None
