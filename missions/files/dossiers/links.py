"""Dossiers as the targets of [[links]]."""

from django.db.models import Q, TextField, Value
from django.urls import reverse

from campaign.models import Seat
from campaign.reading.cache import cached
from campaign.texts.links import LINK, LINK_TARGETS
from missions.files.dossiers.names import Index, Listing
from missions.models import Dossier


def address_of(seat: Seat, name: str, author: str) -> str:
    listing = _index(seat).find(name, author)
    return reverse("dossier", args=[seat.campaign.key, listing.key]) if listing else ""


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
        listings = (index.find(link["name"], author) for link in LINK.finditer(text))
        return any(listing and listing.key == dossier.key for listing in listings)

    keys = {key for key, by, text, notes in rows if links_here(text, by) or links_here(notes)}
    return [listing for listing in index.listings if listing.key in keys]
