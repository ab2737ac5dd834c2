"""Tags and filters that every template has."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

import segno
from django import template
from django.template.base import FilterExpression, Parser, Token
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.memory import remember
from rules.words import percent
from rules.working import Die

register = template.Library()
register.filter(percent)

_reverse = lru_cache(maxsize=20_000)(reverse)  # a GM screen has hundreds of addresses


@register.simple_tag(takes_context=True)
def here(context: template.Context, route: str, *args: Any, **query: Any) -> str:
    """`url` for a route within the campaign, with an optional query."""
    address = _reverse(route, args=(context["campaign"].key, *args))
    return f"{address}?{urlencode(query)}" if query else address


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("icons.svg"), name)


@register.simple_tag
@cache
def die(shown: Die) -> SafeString:
    lit, label = ("lit", ", success") if shown.lit else ("", "")
    face = icon(f"d{shown.face}") if shown.sides == 6 else shown.face
    markup = '<span class="die {}" role="img" aria-label="{}{}">{}</span>'
    return format_html(markup, lit, shown.face, label, face)


@register.simple_tag
def odds(chance: Fraction) -> SafeString:
    """A bar and a figure. It is SVG because the content security policy allows no style."""
    markup = (
        '<span class="odds"><svg aria-hidden="true"><rect width="{}%" height="100%"/></svg>'
        "<b>{}</b></span>"
    )
    return format_html(markup, round(chance * 100), percent(chance))


@register.simple_tag
def qr(link: str) -> SafeString:
    code = segno.make_qr(link, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link")
    return mark_safe(svg)


class _Kept(template.Node):
    def __init__(self, editions: list[FilterExpression], body: template.NodeList) -> None:
        self.editions, self.nodelist = editions, body

    def render(self, context: template.Context) -> str:
        key = (self, *(each.resolve(context) for each in self.editions))
        return remember(key, lambda: self.nodelist.render(context))


@register.tag
def kept(parser: Parser, token: Token) -> template.Node:
    """`{% kept a b %}…{% endkept %}` is rendered once for each `a` and `b`. Name all it uses."""
    editions = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    body = parser.parse(("endkept",))
    parser.delete_first_token()
    return _Kept(editions, body)
