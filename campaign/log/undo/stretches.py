"""A fight, a mission and a game session each begin and end. Undo keeps them from overlapping."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from campaign.log.undo.flips import Flips
from campaign.models import Change, Entry
from campaign.models.records import RECORD_TYPES
from rules.refusal import Refusal

Place = tuple[str, str]  # a record type and a path


@dataclass(frozen=True)
class Stretch:
    name: str
    marker: Place  # set when one begins and, unless there is an `end`, cleared when it is over
    within: tuple[Place, ...]  # values that mean nothing outside one
    end: Place | None = None

    def begins(self, change: Change) -> bool:
        fresh = self.end is not None or not change.before
        return _place(change) == self.marker and bool(change.after) and fresh

    def ends(self, change: Change) -> bool:
        if self.end:
            return _place(change) == self.end
        return _place(change) == self.marker and bool(change.before) and not change.after

    def bounded_by(self, change: Change) -> bool:
        return not change.idle and (self.begins(change) or self.ends(change))

    @property
    def edges(self) -> tuple[Place, ...]:
        return (self.marker, self.end) if self.end else (self.marker,)


STRETCHES = [
    Stretch(
        "game session",
        ("scene", "session"),
        within=(("game_session", "present"),),
        end=("game_session", "ended"),
    ),
    Stretch("mission", ("scene", "mission"), within=(("scene", "phase"),)),
    Stretch("fight", ("scene", "round"), within=(("character", "turn"), ("character", "place"))),
]


def left_outside(flips: Flips, changes: list[Change]) -> list[Entry]:
    """The entries that would be left standing in a stretch that is no longer under way."""
    outside: list[Entry] = []
    for stretch in STRETCHES:
        for edge in filter(stretch.bounded_by, changes):
            # An undone beginning, or a restored end.
            if stretch.begins(edge) == (edge.entry.key in flips.undone):
                outside += _until_the_next(stretch, flips, edge)
    return outside


def refuse_overlaps(flips: Flips, changes: list[Change]) -> None:
    for stretch in STRETCHES:
        places = (*stretch.edges, *stretch.within)
        inside = [each for each in changes if _place(each) in places and _runs_it(each.entry)]
        restored = [each for each in inside if each.entry.key in flips.restored]
        if not restored and not any(map(stretch.bounded_by, inside)):
            continue
        edges = list(filter(stretch.bounded_by, _changes(flips, stretch.edges)))
        after = [each for each in edges if flips.stands(each.entry.key, each.entry.undone)]
        before = [each for each in edges if not each.entry.undone]
        if _overlaps(stretch, after) > _overlaps(stretch, before):
            if restored:
                raise Refusal(f"That cannot be restored, as another {stretch.name} is in the way.")
            raise Refusal(f"Another {stretch.name} has begun since. Undo its start first.")
        beginnings = {each.entry_id for each in after if stretch.begins(each)}
        for change in restored:
            earlier = [e for e in after if e.stamp < change.stamp and e.entry_id != change.entry_id]
            under_way = bool(earlier) and stretch.begins(earlier[-1])
            if not (
                under_way or change.entry_id in beginnings or change.entry.quiet or change.idle
            ):
                raise Refusal(f"That was part of a {stretch.name} that has since been undone.")


def _overlaps(stretch: Stretch, edges: list[Change]) -> int:
    return sum(stretch.begins(one) and stretch.begins(next_) for one, next_ in pairwise(edges))


def _until_the_next(stretch: Stretch, flips: Flips, edge: Change) -> list[Entry]:
    def later(places: Iterable[Place], until: int | None = None) -> list[Change]:
        found = _changes(flips, places, edge.stamp, until)
        return [each for each in found if flips.stands(each.entry.key, each.entry.undone)]

    beginnings = (
        each for each in later([stretch.marker]) if stretch.begins(each) and not each.idle
    )
    until = next((each.entry.stamp for each in beginnings), None)
    # A debrief ends any fight that is still on, but is no part of it.
    others = [each for each in STRETCHES if each != stretch]
    foreign = {c.entry_id for o in others for c in later(o.edges, until) if o.bounded_by(c)}
    inside = later((*stretch.edges, *stretch.within), until)
    return [each.entry for each in inside if _runs_it(each.entry) and each.entry_id not in foreign]


def _runs_it(entry: Entry) -> bool:
    """As against an action, which happened even if it also drew someone into a fight."""
    return entry.sort == Entry.Sort.EDIT and not entry.actor


def _changes(
    flips: Flips, places: Iterable[Place], since: int = 0, until: int | None = None
) -> list[Change]:
    """Oldest first, whether they stand or not."""
    found: list[Change] = []
    for record_type, path in places:
        records = RECORD_TYPES[record_type].objects.filter(campaign_id=flips.campaign_id)
        keys = list(records.values_list("key", flat=True))
        changes = Change.objects.to(flips.campaign_id, keys, path).meant().filter(stamp__gt=since)
        found += (changes.filter(stamp__lt=until) if until else changes).select_related("entry")
    return sorted(found, key=lambda change: (change.stamp, change.pk))


def _place(change: Change) -> Place:
    return change.record_type, change.path
