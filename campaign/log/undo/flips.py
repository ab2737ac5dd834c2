"""Which entries an undo takes back, and which it restores."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import QuerySet

from campaign.models import Change, Entry
from rules.refusal import Refusal


@dataclass
class Flips:
    """Nothing here is saved. `undone` and `restored` are by the entry's key."""

    campaign_id: int
    undone: dict[str, Entry] = field(default_factory=dict)
    restored: dict[str, Entry] = field(default_factory=dict)
    # Entries undone directly. The others flip only because an undo is being taken back.
    taken: list[Entry] = field(default_factory=list)
    audiences: dict[str, str] = field(default_factory=dict)  # that such an undo had narrowed

    def take_tap(self, entry: Entry) -> None:
        """What was merely set off goes alone. Anything else takes all that its tap wrote."""
        self.take(entry)
        if entry.stamp == entry.tap or not entry.cause:
            for each in self._standing().filter(tap=entry.tap):
                self.take(each)

    def take(self, entry: Entry) -> None:
        """Marks an entry as undone, with all that it caused: a hit, and the death after it."""
        if entry.key in self.undone or entry.key in self.restored:
            return
        self.undone[entry.key] = entry
        self.taken.append(entry)
        causes = [entry.key, *(self._reverse(entry) if entry.reverses else ())]
        for follower in self._standing().filter(cause__in=causes):
            self.take(follower)

    def drop_orphans(self) -> None:
        """Nothing comes back without what led to it."""
        causes = {each.cause for each in self.restored.values()} - self.restored.keys()
        fallen = set(
            self._entries().filter(key__in=causes, undone=True).values_list("key", flat=True)
        )
        dropped = set(self.undone)
        for entry in in_order(self.restored.values()):
            if entry.cause in fallen and not entry.quiet:
                raise Refusal("What led to that has been undone since. Restore that first.")
            if entry.cause in fallen or entry.cause in dropped:
                dropped.add(self.restored.pop(entry.key).key)

    def stands(self, key: str, undone: bool) -> bool:
        """Whether an entry will stand, given whether it is undone now."""
        return key in self.restored or not (undone or key in self.undone)

    def changes(self) -> list[Change]:
        """In the order for putting values back: the undone backwards, then the restored."""
        return [*reversed(meant_by(self.undone.values())), *meant_by(self.restored.values())]

    def _reverse(self, reversal: Entry) -> list[str]:
        """Flip back what an undo flipped. Returns the keys of those that no longer stand."""
        changes = changes_of([reversal], record_type=Entry.type_name)
        self.audiences |= {
            each.record_key: each.before for each in changes if each.path == "audience"
        }
        were_undone = {each.record_key: each.before for each in changes if each.path == "undone"}
        for entry in self._entries().filter(key__in=were_undone):
            if entry.undone == were_undone[entry.key]:
                raise Refusal(f"“{entry}” has been undone or restored since.")
            (self.restored if entry.undone else self.undone)[entry.key] = entry
        return [key for key, undone in were_undone.items() if undone]

    def _entries(self) -> QuerySet[Entry]:
        # Sorting by stamp would draw an unanalysed database to that index, and the whole log.
        return Entry.objects.filter(campaign_id=self.campaign_id).order_by()

    def _standing(self) -> QuerySet[Entry]:
        return self._entries().filter(undone=False).exclude(sort=Entry.Sort.NOTICE)


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.stamp)


def meant_by(entries: Iterable[Entry]) -> list[Change]:
    """An undo's own changes mean nothing: they only record where a replay ended."""
    return changes_of(each for each in entries if not each.reverses)


def changes_of(entries: Iterable[Entry], record_type: str = "") -> list[Change]:
    """Oldest first."""
    by_id = {each.pk: each for each in entries}
    changes = Change.objects.filter(entry__in=by_id).exclude(verb=Change.Verb.ASIDE)
    found = [each for each in changes.order_by() if record_type in ("", each.record_type)]
    for change in found:
        change.entry = by_id[change.entry_id]
    return sorted(found, key=lambda change: (change.stamp, change.pk))
