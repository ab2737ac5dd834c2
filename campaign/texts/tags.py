"""The tag and the filter through which templates show Markdown. Every template has them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.texts import markdown
from campaign.texts.links import Links

register = template.Library()


@register.simple_tag(takes_context=True)
def text(context: template.Context, source: str, author: str = "") -> SafeString:
    """For pages, not regions. A page that lists what it `reads` must list `LINK_TARGETS`."""
    links: Links = context["links"]
    html = markdown.render(source, lambda name: links.address_of(name, author))
    return format_html('<div class="written">{}</div>', html)


@register.filter
def plain(source: str | None) -> str:
    return markdown.plain(source or "")
