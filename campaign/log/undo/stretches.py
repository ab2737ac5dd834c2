"""A fight, a mission and a game session each begin and end. Undo keeps them from overlapping."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from django.db.models import Q

from campaign.log.undo.flips import Flips
from campaign.models import Change, Entry
from campaign.models.log import Changes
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

    def holds(self, change: Change) -> bool:
        """An action is not part of one: it happened, even if it also drew someone into a fight."""
        entry = change.entry
        action = entry.sort != Entry.Sort.EDIT or entry.actor
        return _place(change) in (*self.edges, *self.within) and not action

    @property
    def edges(self) -> tuple[Place, ...]:
        return (self.marker, self.end) if self.end else (self.marker,)


STRETCHES = [
    Stretch(
        "game session",
        ("state_of_play", "session"),
        within=(("game_session", "present"),),
        end=("game_session", "ended"),
    ),
    Stretch("mission", ("state_of_play", "mission"), within=(("state_of_play", "phase"),)),
    Stretch(
        "fight", ("state_of_play", "round"), within=(("character", "turn"), ("character", "place"))
    ),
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
        inside = [each for each in changes if stretch.holds(each)]
        restored = [each for each in inside if each.entry.key in flips.restored]
        if not restored and not any(map(stretch.bounded_by, inside)):
            continue
        edges = _edges_around(stretch, flips, inside)
        before = [each for each in edges if not each.entry.undone]
        after = [each for each in edges if flips.stands(each.entry.key, each.entry.undone)]
        if _overlaps(stretch, after) > _overlaps(stretch, before):
            if restored:
                raise Refusal(f"That cannot be restored, as another {stretch.name} is in the way.")
            raise Refusal(f"Another {stretch.name} has begun since. Undo its start first.")
        if not all(_has_a_place(stretch, each, after) for each in restored):
            raise Refusal(f"That was part of a {stretch.name} that is no longer under way.")


def _overlaps(stretch: Stretch, edges: list[Change]) -> int:
    return sum(stretch.begins(one) and stretch.begins(other) for one, other in pairwise(edges))


def _has_a_place(stretch: Stretch, change: Change, edges: list[Change]) -> bool:
    """Its own entry begins a stretch, or one is under way as it is made."""
    own = [each for each in edges if each.entry_id == change.entry_id]
    earlier = [each for each in edges if each.stamp < change.stamp and each not in own]
    return change.entry.quiet or any(map(stretch.begins, [*own, *earlier[-1:]]))


def _edges_around(stretch: Stretch, flips: Flips, changes: list[Change]) -> list[Change]:
    """Those among the changes, and out to the nearest on either side that is not being flipped."""
    stamps = [each.stamp for each in changes]
    first, last = min(stamps), max(stamps)
    edges: list[Change] = []
    for found in _standing_or_restored(flips, stretch.edges):
        sets = found.filter(verb=Change.Verb.SET)
        edges += sets.filter(stamp__range=(first, last))
        edges += _first(sets.filter(stamp__lt=first).reverse(), stretch.bounded_by)
        edges += _first(sets.filter(stamp__gt=last), stretch.bounded_by)
    return sorted(filter(stretch.bounded_by, edges), key=lambda each: (each.stamp, each.pk))


def _until_the_next(stretch: Stretch, flips: Flips, edge: Change) -> list[Entry]:
    gone = [each.pk for each in flips.undone.values()]
    later = Q(stamp__gt=edge.stamp) & ~Q(entry__in=gone)
    (markers,) = _standing_or_restored(flips, [stretch.marker])
    for beginning in _first(markers.filter(later), stretch.begins):
        later &= Q(stamp__lt=beginning.entry.stamp)
    places = {*stretch.within, *(place for each in STRETCHES for place in each.edges)}
    changes = [c for found in _standing_or_restored(flips, places) for c in found.filter(later)]
    # A debrief ends any fight that is still on, but is no part of it.
    others = [each for each in STRETCHES if each != stretch]
    foreign = {c.entry_id for c in changes if any(each.bounded_by(c) for each in others)}
    return [each.entry for each in changes if stretch.holds(each) and each.entry_id not in foreign]


def _standing_or_restored(flips: Flips, places: Iterable[Place]) -> Iterator[Changes]:
    """The changes at each place, oldest first."""
    counted = Q(entry__undone=False) | Q(entry__in=[each.pk for each in flips.restored.values()])
    for record_type, path in places:
        records = RECORD_TYPES[record_type].objects.filter(campaign_id=flips.campaign_id)
        keys = list(records.values_list("key", flat=True))
        changes = Change.objects.to(flips.campaign_id, keys, path).meant()
        yield changes.filter(counted).select_related("entry")


def _first(changes: Changes, wanted: Callable[[Change], bool]) -> list[Change]:
    """A list of one, or of none. It reads no further than it must."""
    return list(islice(filter(wanted, changes.filter(idle=False).iterator(20)), 1))


def _place(change: Change) -> Place:
    return change.record_type, change.path
