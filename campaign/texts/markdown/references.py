"""Links by reference: `[the map][1]`, with `[1]: https://…` on a line of its own."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore

GROWTH = 10  # times a text's length that the addresses in its links may come to
LINES = 5  # of one definition
_ADDRESS = re.compile(r"[/.:]\S")  # so "[Rusk]: Hello." in a transcript defines nothing


class _References(dict[str, Any]):
    """Each use repeats an address, so a short text could otherwise make a vast page."""

    def __init__(self, allowance: int) -> None:
        super().__init__()
        self.allowance = allowance
        self.used: set[str] = set()

    def get(self, label: str, default: Any = None) -> Any:
        if label not in self or not _ADDRESS.search(self[label]["href"]):
            return default
        self.allowance -= len(self[label]["href"]) + len(self[label]["title"])
        if self.allowance < 0:
            return default
        self.used.add(label)
        return self[label]


def plugin(markdown: MarkdownIt) -> None:
    markdown.options["inline_definitions"] = True
    markdown.core.ruler.before("block", "allow_references", _allow)
    markdown.block.ruler.at("reference", _define)
    markdown.core.ruler.after("inline", "show_unused_references", _show_unused)


def _allow(state: StateCore) -> None:
    state.env["references"] = _References(GROWTH * len(state.src))


def _define(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps the definition's own words. The library reads on to the end of the paragraph."""
    found = reference(state, start, min(end, start + LINES), silent)
    if found and not silent:
        state.tokens[-1].content = state.getLines(start, state.line, state.blkIndent, False) + "\n"
    return found


def _show_unused(state: StateCore) -> None:
    """Someone who types "[Source]: https://…" and never refers to it means it to be read."""
    for token in state.tokens:
        if token.type == "definition" and token.meta["id"] in state.env["references"].used:
            token.content = ""
