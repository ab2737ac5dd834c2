"""Markdown with [[links]], as HTML for one reader."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("https://", "http://", "mailto:"))


def _read_link(state: StateInline, silent: bool) -> bool:
    match = LINK.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        token = state.push("dossier", "", 0)
        token.info, token.content = match[1], (match[2] or match[1]).strip()
    state.pos = match.end()
    return True


def _write_link(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    if address := env["address_of"](tokens[at].info):
        return format_html('<a href="{}">{}</a>', address, tokens[at].content)
    return format_html('<span class="unfiled">{}</span>', tokens[at].content)


def _fit_the_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "noreferrer")


# No pictures: one from elsewhere would tell its host who is reading.
_MARKDOWN = _Markdown("commonmark", {"html": False, "breaks": True})
_MARKDOWN.disable("image").enable("strikethrough")
_MARKDOWN.inline.ruler.before("link", "dossier", _read_link)
_MARKDOWN.core.ruler.push("fit_the_page", _fit_the_page)
_MARKDOWN.add_render_rule("dossier", _write_link)


def unlinked(text: str) -> str:
    """Each link as the words that its reader sees, since the name behind them may be a secret."""
    return LINK.sub(lambda link: link[2] or link[1], text)


def render(text: str, address_of: Callable[[str], str]) -> SafeString:
    """`address_of` gives "" alike for a name that is secret and for one that means nothing."""
    return SafeString(_MARKDOWN.render(text, {"address_of": address_of}))
