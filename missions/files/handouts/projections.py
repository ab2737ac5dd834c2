"""Pictures as one seat may see them: under a text, in its Files, and full screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Q, QuerySet, prefetch_related_objects
from django.urls import reverse

from campaign.models import Seat
from campaign.models.projections import project
from campaign.reading.audiences import GM, TABLE, admits
from missions.files.handouts.operations import name_of
from missions.models import Attachment, Copy, Dossier, Mission, Pin, Showing
from missions.models.attachments import (
    HOLDERS,
    ON_FILE,
    Holder,
    audiences_on,
    embedded_in,
    seen_on,
)

# All that decides which pictures a seat sees.
HANDOUTS = (Attachment, Showing, Copy, *HOLDERS)


@dataclass(frozen=True)
class Tile:
    """A picture under its holder's text."""

    picture: Any
    placed: bool  # the text embeds it
    photo: bool  # it is a person's first, and is clipped to the top of their dossier
    listed: bool
    gm_only: bool


def holder_of(seat: Seat, record_type: str, key: str) -> Holder | None:
    for model in HOLDERS:
        if model.type_name == record_type:
            return model.objects.visible_to(seat).filter(key=key).first()
    return None


def tiles_on(holder: Holder, seat: Seat) -> list[Tile]:
    seen = seen_on(holder, seat)
    if not seen:
        return []
    prefetch_related_objects(seen, "picture", *["showings"] * seat.is_gm)
    placed = embedded_in(holder, seen, holder.view(seat))
    loose = [each for each in seen if each.listed and each not in placed]
    audiences = audiences_on(holder) if seat.is_gm else {}
    return [
        Tile(
            each.as_seen(seat, on_holder=True),
            placed=each in placed,
            photo=each in loose[:1] and getattr(holder, "sort", "") == Dossier.Sort.PERSON,
            listed=each.listed,
            gm_only=seat.is_gm and each.pk not in audiences and each.shown_audience == GM,
        )
        for each in seen
    ]


def shown_to(seat: Seat) -> QuerySet[Attachment]:
    """A seat's handouts, by when it was last shown each. A GM gets all that anyone has."""
    own = Attachment.objects.filter(ON_FILE, showings__in=Showing.objects.visible_to(seat))
    return own.filter(archived=False).alias(last=Max("showings__stamp")).order_by("-last")


def handouts_of(seat: Seat, most: int | None = None) -> list[Any]:
    return as_handouts(shown_to(seat)[:most], seat)


def as_handouts(attachments: Iterable[Attachment], seat: Seat) -> list[Any]:
    """Views of pictures that the seat has been shown."""
    loaded = list(attachments)
    albums = (f"{each.type_name}__attachments" for each in HOLDERS)
    prefetch_related_objects(loaded, "picture", *albums)
    seen = {each for holder in {each.holder for each in loaded} for each in seen_on(holder, seat)}
    return [each.as_seen(seat, on_holder=each in seen) for each in loaded]


@dataclass(frozen=True)
class AtHand:
    picture: Any
    pins: int
    secret_pins: int
    shown: bool  # to everyone


def at_hand(gm: Seat) -> list[AtHand]:
    """Those that the GM keeps on the screen. A mission's are there only while it runs."""
    in_play = Q(mission=None) | Q(mission__key=gm.campaign.state.mission)
    return to_show(Attachment.objects.visible_to(gm).filter(ON_FILE, in_play, at_hand=True), gm)


def to_show(attachments: QuerySet[Attachment], gm: Seat) -> list[AtHand]:
    rows, holders = [], (each.type_name for each in HOLDERS)
    for each in attachments.prefetch_related("picture", "pins", "showings", *holders):
        secret = [pin.audience == GM for pin in each.pins.all() if not pin.archived]
        picture = each.as_seen(gm, on_holder=True)
        rows.append(AtHand(picture, len(secret), sum(secret), each.shown_audience == TABLE))
    return rows


def address_of(attachment: Attachment, seat: Seat) -> str:
    """Where a seat that sees it on its holder finds it."""
    holder = attachment.holder
    if attachment.holder_removed:
        return reverse("handouts", args=[seat.campaign.key])
    if isinstance(holder, Mission) and seat.is_gm:
        return reverse("cast", args=[seat.campaign.key, holder.key])
    return holder.found_at("")


def viewer_page(attachment: Attachment, seat: Seat) -> dict[str, Any]:
    """Someone who was only shown it leafs through their handouts, and not through its holder."""
    holder = attachment.holder
    album = [] if attachment.holder_removed else seen_on(holder, seat)
    on_holder = attachment in album
    keys = [each.key for each in (album if on_holder else shown_to(seat))]
    place = keys.index(attachment.key)
    named = name_of(holder) if seat.is_gm else holder.subject
    pins = attachment.pins.filter(archived=False).select_related("link", "author")
    return {
        "picture": attachment.as_seen(seat, on_holder=on_holder),
        "holder": named if on_holder else "",
        "holder_address": address_of(attachment, seat) if on_holder else "",
        "place": place + 1,
        "count": len(keys),
        "previous": keys[place - 1] if place else "",
        "next": "".join(keys[place + 1 : place + 2]),
        "pins": [
            project(Pin.type_name, each.shown_to(seat))
            for each in pins
            if admits(each.audience, seat)
        ],
        "seen_by": _seen_by(attachment, seat) if seat.is_gm else "",
    }


def _seen_by(attachment: Attachment, gm: Seat) -> str:
    audience, players = attachment.audience_of(), list(gm.campaign.seats.players())
    names = [each.name for each in players if admits(audience, each)]
    return "everyone" if names and len(names) == len(players) else ", ".join(names)
