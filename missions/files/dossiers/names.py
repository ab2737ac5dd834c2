"""The names of the dossiers that one seat knows, and which dossier each name or [[link]] means."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Q, QuerySet, TextField, Value
from django.urls import reverse

from campaign.models import Change, Seat
from campaign.reading.audiences import GM
from campaign.reading.cache import cached
from campaign.texts.hidden import cut
from campaign.texts.links import LINK_TARGETS, Lead, split_target, words_of
from campaign.texts.markdown import links_in
from missions.models import Dossier
from rules.words import fold

folded = lru_cache(maxsize=20_000)(fold)  # a page looks through every name in the campaign


@dataclass(frozen=True)
class Listing:
    """A dossier in a list. It has no text, so that thousands are cheap to load."""

    key: str
    name: str
    sort: str
    author: str | None  # a player's name
    gm_only: bool

    @property
    def signed(self) -> str:
        return f"{self.name} ({self.author})" if self.author else self.name


class Index:
    """Finds dossiers by name.

    A player may reuse the name of a secret dossier, since a refusal would give it away. To
    whoever knows both, the name means the GM's, and "Name (Jo)" means Jo's.
    """

    def __init__(self, dossiers: QuerySet[Dossier]) -> None:
        rows = dossiers.values_list("key", "name", "sort", "author__name", "audience")
        listings = (Listing(key, name, sort, by, to == GM) for key, name, sort, by, to in rows)
        self.listings = sorted(listings, key=lambda each: folded(each.signed))
        self._named = {folded(each.name): each for each in reversed(self.listings)}
        self._named |= {folded(each.signed): each for each in reversed(self.listings)}

    def add_former_names(self, seat: Seat) -> None:
        """Adds old names from renamings that the seat saw. Any other could unmask someone."""
        renamings = Change.objects.visible_to(seat).filter(
            record_key__in=Dossier.objects.visible_to(seat).values("key"),
            path="name",
            verb=Change.Verb.SET,
        )
        by_key = {each.key: each for each in self.listings}
        for key, name in renamings.order_by("-pk").values_list("record_key", "before"):
            if key in by_key:
                self._named.setdefault(folded(name), by_key[key])

    def find(self, name: str, author: str | None = None) -> Listing | None:
        """In a player's own writing, a name means their own dossier first."""
        own = self._named.get(folded(f"{name} ({author})")) if author else None
        return own or self._named.get(folded(name))

    def name_of(self, listing: Listing) -> str:
        """The shortest name that finds it."""
        return listing.name if self.find(listing.name) == listing else listing.signed

    def matching(self, typed: str) -> list[Listing]:
        """Those whose names hold every typed word. Names that begin with the words come first."""
        start = folded(typed)
        words = start.split()
        found = [each for each in self.listings if all(w in folded(each.signed) for w in words)]
        return sorted(found, key=lambda each: not folded(each.name).startswith(start))


def address_of(seat: Seat, target: str, holder: str, field: str) -> Lead:
    index = _index(seat)
    author = next((each.author for each in index.listings if each.key == holder), None)
    listing = index.find(split_target(target)[1], author if field == "text" else None)
    address = reverse("dossier", args=[seat.campaign.key, listing.key]) if listing else ""
    return Lead(words_of(target), address, split_target(target)[2])


def _index(seat: Seat) -> Index:
    def make() -> Index:
        index = Index(Dossier.objects.visible_to(seat))
        index.add_former_names(seat)
        return index

    key = ("dossier names", seat.campaign.version_of(LINK_TARGETS), seat.viewer)
    return cached(key, make)


def backlinks(dossier: Dossier, seat: Seat) -> list[Listing]:
    """The dossiers that link to this one in a part that the seat may read."""
    index = _index(seat)
    others = Dossier.objects.visible_to(seat).exclude(pk=dossier.pk)
    rows = others.filter(Q(text__contains="[[") | Q(gm_notes__contains="[[")).values_list(
        "key", "author__name", "text", "gm_notes" if seat.is_gm else Value("", TextField())
    )

    def links_here(text: str, author: str | None = None) -> bool:
        read = text if seat.is_gm else cut(text)
        listings = (index.find(split_target(each)[1], author) for each in links_in(read))
        return any(listing and listing.key == dossier.key for listing in listings)

    keys = {key for key, by, text, notes in rows if links_here(text, by) or links_here(notes)}
    return [listing for listing in index.listings if listing.key in keys]
