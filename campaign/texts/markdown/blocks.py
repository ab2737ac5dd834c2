"""Callouts, task lists, and the ids with which Obsidian ends a block."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

_CALLOUT = re.compile(r"\[!(?P<sort>[^\]|]+)[^\]]*+\](?P<fold>[-+]?)[ \t#]*(?P<title>.*)")
_TASK = re.compile(r"\[([xX]|[\W_])\](?:\s+|$)")
_BLOCK_ID = re.compile(r"(?<!\S)\^[a-zA-Z][a-zA-Z0-9-]*\Z|(?<!\S)\^[a-z0-9]{6}\Z")


def plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "callout", _callout)
    markdown.core.ruler.after("block", "finish_blocks", _finish)


def line_at(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Takes the first line of a quotation that has just been opened."""
    if not state.tokens or (quote := state.tokens[-1]).type != "blockquote_open":
        return False
    head = _CALLOUT.match(line_at(state, start))
    if head is None:
        return False
    sort = head["sort"].strip().lower()
    quote.tag = "details" if head["fold"] else "div"
    quote.attrs = {"class": "callout", "data-callout": re.sub(r"[^a-z-]", "", sort)}
    if head["fold"] == "+":
        quote.attrSet("open", "")
    tag = "summary" if head["fold"] else "p"
    state.push("callout_title_open", tag, 1).attrSet("class", "callout-title")
    title = state.push("inline", "", 0)
    title.content, title.children = head["title"] or sort.capitalize(), []
    if head["fold"]:  # a summary would space its pieces apart
        title.content = f"<span>{title.content}</span>"
    state.push("callout_title_close", tag, -1)
    state.line = start + 1
    return True


def _finish(state: StateCore) -> None:
    quotes, tokens = [], state.tokens
    for at, token in enumerate(tokens):
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        elif token.type == "inline" and not state.inlineMode:
            token.content = _BLOCK_ID.sub("", token.content).rstrip()
            item = tokens[at - 2]
            if item.type == "list_item_open" and (task := _TASK.match(token.content)):
                item.meta["done"] = task[1] != " "
                token.content = token.content[task.end() :]
