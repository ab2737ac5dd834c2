"""Within a line: ==highlights==, #tags, loosely typed links, and stars that multiply."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_SPACED_LINK = re.compile(r"\[([^\[\]\n]++)\]\((https?://[^()\n\"]{1,500}+)\)")
_TAG = re.compile(r"(?<!\S)#(\w[\w/-]*)")


def plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("emphasis", "times", _times)
    markdown.inline.ruler.before("emphasis", "highlight", _highlight)
    markdown.inline.ruler.before("emphasis", "hashtag", _hashtag)
    markdown.inline.ruler2.before("emphasis", "highlight", _pair_highlights)
    markdown.inline.ruler.after("link", "spaced_link", _spaced_link)


def _times(state: StateInline, silent: bool) -> bool:
    """The stars in "3d6*10 or 2d6*5" are not emphasis."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.append_pending("*")
    state.pos += 1
    return True


def _spaced_link(state: StateInline, silent: bool) -> bool:
    """Markdown wants %20 for a space in an address, but people paste addresses as they are."""
    found = _SPACED_LINK.match(state.src, state.pos, state.posMax)
    if silent or found is None or state.linkLevel:
        return False
    state.push("link_open", "a", 1).attrSet("href", state.md.normalizeLink(found[2].strip()))
    state.push("text", "", 0).content = found[1]
    state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _hashtag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, state.posMax)
    if silent or found is None or found[1].isdecimal():
        return False
    token = state.push("hashtag", "", 0)
    token.info, token.content = found[1].rstrip("/"), found[0]
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos, state.posMax):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        at = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord("="), 0, at, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _pair_highlights(state: StateInline) -> None:
    nested = (meta["delimiters"] for meta in state.tokens_meta if meta and "delimiters" in meta)
    for delimiters in (state.delimiters, *nested):
        for opening in delimiters:
            if opening.marker == ord("=") and opening.end != -1:
                first, last = (
                    state.tokens[opening.token],
                    state.tokens[delimiters[opening.end].token],
                )
                first.type, first.tag, first.nesting, first.content = "mark_open", "mark", 1, ""
                last.type, last.tag, last.nesting, last.content = "mark_close", "mark", -1, ""
