"""The names of a campaign's dossiers, and which dossiers a typed name or a [[link]] could mean."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from campaign.models import Campaign, Seat
from campaign.reading.audiences import GM, admits
from campaign.reading.cache import cached
from campaign.texts.links import LINK_TARGETS
from missions.files.dossiers.spelling import Reading, exact, linkable, loose, part, readings, steps
from missions.models import Dossier

_NUMBERED = re.compile(r"(.+) \((\d{1,4})\)")


@dataclass(frozen=True, slots=True)
class Listing:
    """A dossier in a list. It has no text, so that thousands are cheap to load."""

    key: str
    stamp: int
    name: str
    sort: str
    author: str | None  # a player's name
    author_id: int | None
    audience: str
    folder: str
    aliases: list[str]
    tags: list[str]

    @property
    def signed(self) -> str:
        return f"{self.name} ({self.author})" if self.author else self.name

    @property
    def gm_only(self) -> bool:
        return self.audience == GM

    def known_to(self, seat: Seat | None) -> bool:
        """Here and below, a seat of None stands for any GM."""
        return seat is None or admits(self.audience, seat)

    def kept_by(self, seat: Seat | None) -> bool:
        return seat is None or seat.is_gm or self.author_id == seat.pk

    def shown_to(self, seat: Seat) -> Self:
        if seat.is_gm:
            return self
        mine = replace(self, audience=seat.key)  # players are not told who else knows
        return mine if self.kept_by(seat) else replace(mine, folder="", aliases=[], tags=[])


class Match(NamedTuple):
    """How well a dossier fits a link. Less is better."""

    spelling: tuple[int, bool, int]  # which reading, whether accents differ, and the folder's fit
    whose: int  # the writer's own, the GM's, another player's
    nearness: tuple[Any, ...]  # to the folder of the text that links
    listing: Listing
    reading: Reading

    @property
    def rank(self) -> tuple[Any, ...]:
        return self.spelling, self.whose, self.nearness, self.listing.stamp


class Index:
    """Finds dossiers by name. It holds secret ones too, so ask `known_to` of what it matches.

    A player may reuse the name of a secret dossier, since a refusal would give it away. To
    whoever knows both, the name means their own or else the GM's, and "Name (Jo)" means Jo's.
    """

    def __init__(self, listings: Iterable[Listing]) -> None:
        self.listings = sorted(listings, key=lambda each: (loose(each.signed), each.stamp))
        self.by_key = {each.key: each for each in self.listings}
        self._named: dict[str, list[Listing]] = defaultdict(list)
        self._aliased: dict[str, list[Listing]] = defaultdict(list)
        for each in self.listings:
            self._named[loose(each.name)].append(each)
            for alias in set(map(loose, each.aliases)):
                self._aliased[alias].append(each)

    @classmethod
    def of(cls, dossiers: QuerySet[Any]) -> Self:
        columns = ("key", "stamp", "name", "sort", "author__name", "author", "audience")
        rows = dossiers.order_by().values_list(*columns, "folder", "aliases", "tags")
        return cls(Listing(*row) for row in rows)

    def matches(
        self, target: str, writer: Seat | None, holder: str = "", among: Container[str] = ()
    ) -> list[Match]:
        """By name, best first. `holder` is the key of the record whose text has the link."""
        return _best_first(self._matches(self._named, target, writer, holder, among or self.by_key))

    def first(
        self, target: str, reader: Seat | None, writer: Seat | None, holder: str = ""
    ) -> Match | None:
        """An alias works only for its dossier's keepers, or it would tell others who that is."""
        by_name = self.matches(target, writer, holder)
        if found := next((each for each in by_name if each.listing.known_to(reader)), None):
            return found
        by_alias = _best_first(self._matches(self._aliased, target, writer, holder, self.by_key))
        kept = (each for each in by_alias if each.listing.kept_by(reader))
        return next((each for each in kept if each.listing.known_to(reader)), None)

    def _matches(
        self,
        names: dict[str, list[Listing]],
        target: str,
        writer: Seat | None,
        holder: str,
        among: Container[str],
    ) -> Iterator[Match]:
        home = self.by_key.get(holder)
        start = home.folder if home and home.kept_by(writer) else ""
        player = writer.pk if writer and not writer.is_gm else None
        for place, reading in enumerate(readings(target)):
            for each in (each for each in names.get(loose(reading.name), ()) if each.key in among):
                if reading.author and loose(reading.author) != loose(part(each.author or "")):
                    continue
                # A player must not be able to find a folder out by trying links.
                folder = steps(each.folder) if each.kept_by(writer) else ()
                if (fit := _fit(reading.folder, start, folder)) is not None:
                    yield Match(
                        (place, exact(reading.name) != exact(each.name), fit),
                        0 if each.author_id == player else 1 if each.author_id is None else 2,
                        (*_distance(steps(start), folder), reading.name != each.name),
                        each,
                        reading,
                    )

    def named(self, name: str) -> Listing | None:
        """For a name that nobody typed, in which no alias, folder or heading is meant."""
        whole = (each for each in self.matches(name, None) if each.reading == Reading(name))
        return next((each.listing for each in whole), None)

    def find(self, name: str, seat: Seat) -> Listing | None:
        """For a name typed into a field, where "Oda (2)" is the second that the seat knows."""
        if match := self.first(name, seat, seat):
            return match.listing
        if numbered := _NUMBERED.fullmatch(name):
            return dict(enumerate(self._known(numbered[1], seat), 1)).get(int(numbered[2]))
        return None

    def _known(self, name: str, seat: Seat | None) -> list[Listing]:
        return [each.listing for each in self.matches(name, seat) if each.listing.known_to(seat)]

    def link_to(self, listing: Listing, seat: Seat) -> str:
        """The shortest link that leads to it from any folder, or "" if the seat has none."""
        name = linkable(listing.name)
        names = [name, f"{name} ({part(listing.author)})"] if listing.author else [name]
        if folder := listing.shown_to(seat).folder:
            names += [f"{'/'.join(map(part, folder.split('/')))}/{each}" for each in names]
        for each in names:
            known = [match for match in self.matches(each, seat) if match.listing.known_to(seat)]
            tied = [match.listing for match in known if match[:2] == known[0][:2]]
            if tied[:1] == [listing] and (len(tied) == 1 or not folder):
                return each
        return ""

    def name_of(self, listing: Listing, seat: Seat) -> str:
        """What to type for `find` to find it."""
        if link := self.link_to(listing, seat):
            return listing.name if link == linkable(listing.name) else link
        return f"{listing.name} ({self._known(listing.name, seat).index(listing) + 1})"

    def known_to(self, seat: Seat) -> list[Listing]:
        return [each.shown_to(seat) for each in self.listings if each.known_to(seat)]


def _best_first(matches: Iterable[Match]) -> list[Match]:
    best: dict[str, Match] = {}
    for each in sorted(matches, key=lambda each: each.rank):
        best.setdefault(each.listing.key, each)
    return list(best.values())


def _fit(written: str, start: str, folder: tuple[str, ...]) -> int | None:
    """How well the folder in a link fits a dossier's. None if it means some other folder."""
    if not written:
        return 0
    wanted = tuple(each for each in steps(written) if each not in (".", ".."))
    from_here = steps(posixpath.normpath(f"/{start}/{written}"))
    if folder == (from_here if written.startswith(".") else wanted):
        return 0
    if folder == from_here:
        return 1
    shared = min(len(wanted), len(folder))
    if not shared:
        return 3
    return 2 if wanted[-shared:] == folder[-shared:] else None


def _distance(start: tuple[str, ...], folder: tuple[str, ...]) -> tuple[bool, bool, int, int]:
    """The same folder comes first, then no folder, then the nearest."""
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(start, folder, strict=False))
    return folder != start, bool(folder), -len(list(shared)), len(folder)


def index_of(campaign: Campaign) -> Index:
    def make() -> Index:
        return Index.of(Dossier.objects.filter(campaign=campaign, archived=False))

    return cached(campaign.version_of(LINK_TARGETS), make, shelf="names")
