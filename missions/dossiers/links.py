"""Where the [[links]] in dossiers lead, for one seat."""

from django.db.models import Q, TextField, Value
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.models import Seat
from missions.dossiers.known import Card, Index, known_dossiers
from missions.dossiers.markup import LINK, render
from missions.models import Dossier


def linked(text: str, seat: Seat, index: Index, author: Seat | None = None) -> SafeString:
    def address_of(name: str) -> str:
        card = index.find(name, author.name if author else None)
        return reverse("dossier", args=[seat.campaign.key, card.key]) if card else ""

    return render(text, address_of)


def backlinks(dossier: Dossier, seat: Seat, index: Index) -> list[Card]:
    """The dossiers that link to this one in a part that the seat may read."""
    others = known_dossiers(seat).exclude(pk=dossier.pk)
    rows = others.filter(Q(text__contains="[[") | Q(gm_notes__contains="[[")).values_list(
        "key", "author__name", "text", "gm_notes" if seat.is_gm else Value("", TextField())
    )

    def links_here(text: str, author: str | None = None) -> bool:
        cards = (index.find(link[1], author) for link in LINK.finditer(text))
        return any(card and card.key == dossier.key for card in cards)

    keys = {key for key, by, text, notes in rows if links_here(text, by) or links_here(notes)}
    return [card for card in index.cards if card.key in keys]
