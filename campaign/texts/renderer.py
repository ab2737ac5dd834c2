"""Texts as HTML for one seat: with its links, its pictures and, for a GM, buttons to reveal."""

from itertools import count
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaign import limits
from campaign.models import Seat
from campaign.models.seats import players_of
from campaign.reading.audiences import GM, TABLE, admits
from campaign.texts import embeds, markdown
from campaign.texts.hidden import passages_in, take_apart
from campaign.texts.links import Links
from campaign.texts.sources import Text, for_the_table


class Renderer:
    """Templates may hold it: it gives them no way to the seat."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def block(self, source: str, under: str = "") -> SafeString:
        """A keeper's page also holds the table's version, to print as a handout or read aloud."""
        text = source if isinstance(source, Text) else Text.cut_from(source)
        own = markdown.render(text, self._hooks(text, f"{text.key}-{text.field}", under))
        if not (text.whole and _hides_anything(text)):
            return format_html('<div class="written">{}</div>', own)
        shared = markdown.render(for_the_table(text), self._hooks(text, "", under))
        both = '<div class="written" data-for-the-table="{}">{}</div>'
        return format_html(both, escape(shared), own)

    def line(self, text: Text) -> SafeString:
        return markdown.render(text, self._hooks(text, text.key), inline=True)

    def _hooks(self, text: Text, name: str, under: str = "") -> markdown.Hooks:
        links, places = Links(self._seat), count(1)
        return markdown.Hooks(
            follow=lambda target: links.follow(target, text.key, text.field, text.record_type),
            picture=lambda embed: embeds.draw(self._seat, text.record_type, text.key, embed),
            secret=lambda key: self._secret(text, key, next(places)),
            name=name,
            anchors=bool(name),
            under=under,
        )

    def _secret(self, text: Text, key: str, place: int) -> tuple[str, str]:
        context: dict[str, Any] = {"label": "Secret"}
        if self._seat.is_gm and place <= limits.PASSAGES:
            context = self._controls(text, key)
        opening, closing = (
            render_to_string(f"texts/secret.html#{each}", context) for each in ("label", "buttons")
        )
        return f'<div class="secret passage">{opening}', f"{closing}</div>"

    def _controls(self, text: Text, key: str) -> dict[str, Any]:
        campaign, audience = self._seat.campaign, text.cleared.get(key, GM)
        players = players_of(campaign)
        keepers = [each for each in players if admits(text.keepers, each)]
        others = [each for each in players if each not in keepers]
        told = ", ".join(each.name for each in others if admits(audience, each))
        label = f"{' and '.join(['GM', *(each.name for each in keepers)])} only"
        if audience == TABLE or told:
            label = f"Revealed to {'everyone' if audience == TABLE else told}"
        readers = [each for each in others if admits(text.readers, each)]
        route = [campaign.key, text.record_type, text.key, text.field, key]
        return {
            "label": label,
            "address": reverse("reveal_passage", args=route) if readers or told else "",
            "to_everyone": audience == TABLE,
            "readers": [(each.key, each.name, admits(audience, each)) for each in readers],
        }


def _hides_anything(text: Text) -> bool:
    return bool(take_apart(text)[1] or (text.bars and passages_in(text, bars=True)))
