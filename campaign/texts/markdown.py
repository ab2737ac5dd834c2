"""The one renderer: Markdown with [[links]], as HTML for one reader or as plain words."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.texts.links import LINK
from campaign.texts.passages import BAR, CLOSES, OPENS
from campaign.texts.references import references_plugin

_BAR_HTML = '<span class="blacked-out" role="img" aria-label="Blacked out"></span>'
_BRACKETS = re.compile(f"([{OPENS}{CLOSES}])")
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
# What is shown as it was typed, and how.
_VERBATIM = {
    "code_inline": "<code>{}</code>",
    "fence": "<pre><code>{}</code></pre>\n",
    "definition": "<p>{}</p>\n",
}


def render(text: str, address_of: Callable[[str], str], *, inline: bool = False) -> SafeString:
    """`inline` is for a line of the log, where "+ 2" is not a list and "# 3" is not a heading."""
    write = _MARKDOWN.renderInline if inline else _MARKDOWN.render
    return SafeString(write(text, {"address_of": address_of, "in_passage": False}))


def plain(text: str, *, inline: bool = False) -> str:
    """The words that a reader sees, for a snippet, a summary or the clipboard."""
    tokens = _MARKDOWN.parseInline(text) if inline else _MARKDOWN.parse(text)
    return "".join(_words(tokens)).strip()


def _words(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        match token.type:
            case "inline":
                yield from _words(token.children or ())
                yield "\n"
            case "list_item_open":
                yield f"{token.info}. " if token.info else "- "
            case "softbreak" | "hardbreak":
                yield "\n"
            case _:
                yield token.content
        if token.nesting < 0 and token.block and token.level == 0:
            yield "\n"


# Parsing


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("https://", "http://", "mailto:"))


def _parse_link(state: StateInline, silent: bool) -> bool:
    match = LINK.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        token = state.push("wikilink", "", 0)
        token.info, token.content = match["name"], (match["alias"] or match["name"]).strip()
    state.pos = match.end()
    return True


def _parse_times(state: StateInline, silent: bool) -> bool:
    """The stars in "3d6*10 or 2d6*5" are not emphasis."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _adjust(state: StateCore) -> None:
    for block in state.tokens:
        for token in (block, *(block.children or ())):
            if token.type.startswith("heading"):
                token.tag = "h3"
            elif token.type == "link_open":
                token.attrSet("rel", "noreferrer")
            elif token.type == "list_item_open" and token.info not in ("", "1"):
                token.attrSet("value", token.info)  # a list of rooms 4 and 12 keeps its numbers
            elif token.type in _VERBATIM:  # not even code shows the name behind an alias
                token.content = LINK.sub(lambda link: link["alias"] or link[0], token.content)


# Rendering


def _html(words: str, env: dict[str, Any]) -> SafeString:
    """Escapes words, and draws their bars and highlights. A passage may span many tokens."""
    html = []
    for piece in _BRACKETS.split(words):
        if piece in (OPENS, CLOSES):
            env["in_passage"] = piece == OPENS
        elif piece:
            escaped = escape(piece).replace(BAR, _BAR_HTML)
            html.append(f"<mark>{escaped}</mark>" if env["in_passage"] else escaped)
    return SafeString("".join(html))


def _render_words(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    token = tokens[at]
    if token.type == "definition" and not token.content:  # a link has its address
        return ""
    return format_html(_VERBATIM.get(token.type, "{}"), _html(token.content, env))


def _render_link(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    words = _html(tokens[at].content, env)
    if address := env["address_of"](_BRACKETS.sub("", tokens[at].info)):
        return format_html('<a href="{}">{}</a>', address, words)
    return format_html('<span class="unfiled">{}</span>', words)


_MARKDOWN = _Markdown("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
_MARKDOWN.disable("image")  # a picture from elsewhere would tell its host who is reading
_MARKDOWN.disable("code")  # people indent to lay a text out, and use fences for code
_MARKDOWN.use(references_plugin)
_MARKDOWN.inline.ruler.before("link", "wikilink", _parse_link)
_MARKDOWN.inline.ruler.before("emphasis", "times", _parse_times)
_MARKDOWN.core.ruler.push("adjust", _adjust)
_MARKDOWN.add_render_rule("wikilink", _render_link)
for _type in ("text", *_VERBATIM):
    _MARKDOWN.add_render_rule(_type, _render_words)
