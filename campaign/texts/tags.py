"""The tag and the filters through which templates show Markdown. Every template has them."""

from django import template
from django.utils.safestring import SafeString

from campaign.log.openings import is_long, opening_of
from campaign.texts import markdown
from campaign.texts.renderer import Renderer
from campaign.texts.sources import for_the_table

register = template.Library()


@register.simple_tag(takes_context=True)
def text(context: template.Context, source: str | None, under: str = "") -> SafeString:
    """For pages, not regions. A page that lists what it `reads` must list `LINK_TARGETS`.

    `under` is a name that stands above the text, which then need not open with it again.
    """
    renderer: Renderer = context["renderer"]
    return renderer.block(source or "", under)


@register.filter
def plain(source: str | None) -> str:
    """For a summary or the clipboard, so not even a keeper gets the hidden parts."""
    return markdown.plain(for_the_table(source or ""))


@register.filter
def opening(source: str) -> str:
    """What a list shows in place of a long text. Empty for one that is short enough to show."""
    return opening_of(plain(source)) if is_long(source) else ""
