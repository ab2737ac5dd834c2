"""The few HTML tags that notes use for layout. None of what was typed reaches the page as HTML."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# What a pair of tags becomes. A list, as in a table's cell, becomes lines.
_PAIRS = {
    "b": "strong",
    "i": "em",
    **{name: name for name in ("strong", "em", "u", "s", "sub", "sup", "mark", "small", "kbd")},
    **dict.fromkeys(("span", "font", "center", "div", "p", "ul", "ol", "li"), "span"),
}
_ON_ITS_OWN_LINE = ("center", "div", "p", "li")
_TAG = re.compile(rf"<(/?)(br|{'|'.join(_PAIRS)})(?:\s[^<>]{{0,500}}+|/)?>", re.IGNORECASE)


def plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("html_inline", "tag", _tag)
    markdown.core.ruler.after("local_links", "pair_tags", _pair_tags)


def _tag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent and found[2].lower() == "br":
        state.push("hardbreak", "br", 0)
    elif not silent:
        token = state.push("tag", "", 0)
        token.info, token.markup, token.content = found[2].lower(), found[1], found[0]
    state.pos = found.end()
    return True


def _pair_tags(state: StateCore) -> None:
    """One that is not closed within its paragraph, or within the emphasis around it, is text."""
    for block in state.tokens:
        opened: list[Token] = []
        for token in block.children or ():
            if token.nesting > 0 or (token.type == "tag" and not token.markup):
                opened.append(token)
            elif token.nesting < 0:
                while opened and opened.pop().type == "tag":
                    pass
            elif token.type == "tag" and opened and opened[-1].info == token.info:
                _pair(opened.pop(), token)


def _pair(first: Token, last: Token) -> None:
    first.type, first.nesting, last.type, last.nesting = "tag_open", 1, "tag_close", -1
    first.tag = last.tag = _PAIRS[first.info]
    first.content, last.content = "", ""
    if first.info in _ON_ITS_OWN_LINE:
        first.attrSet("class", "own-line")
        last.content = "\n"  # for the plain words
