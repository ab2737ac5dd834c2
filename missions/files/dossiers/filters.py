"""Narrowing the dossiers that a seat knows by name, sort, folder and tag."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from django.http import QueryDict

from campaign.models import Seat
from missions.files.dossiers.names import Index, Listing
from missions.files.dossiers.spelling import exact, linkable, loose
from missions.models import Dossier

SUGGESTIONS = 6
MOST_CHOICES = 300  # of folders or tags in a menu. The most used are offered.


@dataclass(frozen=True)
class Filter:
    name: str = ""
    sorts: Collection[str] = ()
    folder: str = ""
    tag: str = ""

    @classmethod
    def asked_by(cls, query: QueryDict) -> Self:
        sorts = [each for each in Dossier.Sort.values if each in query.getlist("sort")]
        return cls(query.get("name", ""), sorts, query.get("folder", ""), query.get("tag", ""))

    def __bool__(self) -> bool:
        return bool(self.name or self.sorts or self.folder or self.tag)

    def narrow(self, listings: Iterable[Listing]) -> list[Listing]:
        """The name as it was typed comes first, then those that begin with it."""
        typed = loose(self.name)
        found = [
            each
            for each in listings
            if (not self.sorts or each.sort in self.sorts)
            and _within(self.folder, [each.folder])
            and _within(self.tag, each.tags)
            and (not typed or self.called(each))
        ]
        return sorted(
            found,
            key=lambda each: (
                exact(each.name) != exact(self.name),
                not loose(each.name).startswith(typed),
            ),
        )

    def called(self, listing: Listing) -> str:
        """Its name, or else an alias, that holds every typed word."""
        words = loose(self.name).split()
        names = (listing.signed, *listing.aliases)
        return next((each for each in names if all(word in loose(each) for word in words)), "")


def _within(wanted: str, paths: Iterable[str]) -> bool:
    """A folder or a tag takes in those under it: "Cast" has "Cast/Police"."""
    return not wanted or any(f"{exact(each)}/".startswith(f"{exact(wanted)}/") for each in paths)


def choices(paths: Iterable[str], chosen: str) -> list[tuple[str, bool]]:
    """For a menu of folders or tags: each with whether it is the chosen one."""
    spellings: dict[str, str] = {}
    used: Counter[str] = Counter()
    for path, count in Counter(filter(None, paths)).items():
        for each in accumulate(path.split("/"), "{}/{}".format):
            spellings.setdefault(exact(each), each)
            used[exact(each)] += count
    offered = {key: spellings[key] for key, _ in used.most_common(MOST_CHOICES)}
    if chosen:
        offered.setdefault(exact(chosen), chosen)
    in_order = sorted(offered, key=lambda key: loose(key).split("/"))
    return [(offered[key], key == exact(chosen)) for key in in_order]


def suggestions(index: Index, seat: Seat, wanted: Filter, *, links: bool = False) -> list[str]:
    """What to offer under a field that takes a name or, with `links`, after a [[."""

    def spelled() -> Iterator[str]:
        for shown in wanted.narrow(index.known_to(seat))[:SUGGESTIONS]:
            listing = index.by_key[shown.key]
            if not links:
                yield index.name_of(listing, seat)
            elif link := index.link_to(listing, seat):
                # Only keepers can follow an alias, so it becomes the words of a link to the name.
                called = wanted.called(shown)
                yield link if called == shown.signed else f"{link}|{linkable(called)}"

    return list(spelled())
