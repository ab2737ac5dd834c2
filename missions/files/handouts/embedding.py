"""Drawing the pictures that a text embeds."""

from dataclasses import dataclass
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaign.models import Seat
from campaign.reading.cache import cached
from campaign.texts.embeds import Embed
from campaign.texts.pictures.albums import Album
from campaign.texts.pictures.images import COPIES
from missions.files.handouts.projections import HANDOUTS, holder_of
from missions.models.attachments import seen_on

_MARKUP = (
    '<a class="embedded" href="{}">'
    '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy"></a>'
)


@dataclass(frozen=True)
class _Named:
    name: str
    page: int
    picture: Any  # the attachment's view


def draw_embed(seat: Seat, record_type: str, key: str, embed: Embed) -> SafeString | None:
    found = _album(seat, record_type, key).find(embed.target)
    return format_html_join(" ", _MARKUP, (_values(e.picture, embed) for e in found)) or None


def _values(picture: Any, embed: Embed) -> tuple[object, ...]:
    width = min(embed.width or picture.width, picture.width)
    height = max(1, round(width * picture.height / picture.width))
    # At twice its size, a small copy is sharp on a phone too.
    source = picture.small if 2 * max(width, height) <= COPIES["small"] else picture.medium
    return picture.address, source, embed.alt or picture.title, width, height


def _album(seat: Seat, record_type: str, key: str) -> Album[_Named]:
    def make() -> Album[_Named]:
        holder = holder_of(seat, record_type, key)
        seen = seen_on(holder, seat) if holder else []
        prefetch_related_objects(seen, "picture")
        return Album(_Named(e.name, e.page, e.as_seen(seat, on_holder=True)) for e in seen)

    return cached(("album", key, seat.viewer, seat.campaign.version_of(*HANDOUTS)), make)
