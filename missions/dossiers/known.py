"""The dossiers and ties that one seat knows of, and what their names mean to it."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Q, QuerySet

from campaign.models import Change, Seat
from missions.models import Dossier, Tie
from rules.words import fold

folded = lru_cache(maxsize=20_000)(fold)  # a page looks through every name in the campaign


def known_ties(seat: Seat, dossier: Dossier) -> QuerySet[Tie]:
    ties = Tie.objects.visible_to(seat).filter(Q(source=dossier) | Q(target=dossier))
    return ties.filter(source__archived=False, target__archived=False)


@dataclass(frozen=True)
class Listing:
    key: str
    name: str
    sort: str
    author: str | None  # a player's name

    @property
    def signed(self) -> str:
        return f"{self.name} ({self.author})" if self.author else self.name


class Index:
    """A player may reuse the name of a dossier that they do not know of, since a refusal would
    give it away. To whoever knows both, the name means the GM's, and "Name (Jo)" means Jo's.
    """

    def __init__(self, dossiers: QuerySet[Dossier]) -> None:
        rows = dossiers.values_list("key", "name", "sort", "author__name")
        self.listings = sorted(
            (Listing(*row) for row in rows), key=lambda listing: folded(listing.signed)
        )
        self._named = {folded(listing.name): listing for listing in reversed(self.listings)}
        self._named |= {folded(listing.signed): listing for listing in reversed(self.listings)}

    def add_former_names(self, seat: Seat) -> None:
        """Only from a renaming that the seat saw: any other could unmask someone."""
        renamings = Change.objects.visible_to(seat).filter(
            record_key__in=Dossier.objects.visible_to(seat).values("key"),
            path="name",
            verb=Change.Verb.SET,
        )
        listings = {listing.key: listing for listing in self.listings}
        for key, name in renamings.order_by("-pk").values_list("record_key", "before"):
            if key in listings:
                self._named.setdefault(folded(name), listings[key])

    def find(self, name: str, author: str | None = None) -> Listing | None:
        """In a player's own writing, a name means their own dossier first."""
        own = self._named.get(folded(f"{name} ({author})")) if author else None
        return own or self._named.get(folded(name))

    def name_of(self, listing: Listing) -> str:
        return listing.name if self.find(listing.name) == listing else listing.signed

    def matching(self, typed: str) -> list[Listing]:
        """Those that hold every word, with those that begin so first."""
        start = folded(typed)
        words = start.split()
        found = [
            listing for listing in self.listings if all(w in folded(listing.signed) for w in words)
        ]
        return sorted(found, key=lambda listing: not folded(listing.name).startswith(start))
