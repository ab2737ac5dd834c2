"""Links by reference: `[the map][1]`, with `[1]: https://…` on a line of its own."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

GROWTH = 10  # times a text's length that the addresses in its links may come to


class _References(dict[str, Any]):
    """Each use repeats an address, so a short text could otherwise make a vast page."""

    def __init__(self, allowance: int) -> None:
        super().__init__()
        self.allowance = allowance
        self.used: set[str] = set()

    def get(self, label: str, default: Any = None) -> Any:
        if label not in self:
            return default
        self.allowance -= len(self[label]["href"]) + len(self[label]["title"])
        if self.allowance < 0:
            return default
        self.used.add(label)
        return self[label]


def references_plugin(markdown: MarkdownIt) -> None:
    markdown.options["inline_definitions"] = True
    markdown.core.ruler.before("block", "allow_references", _allow)
    markdown.core.ruler.after("inline", "show_unused_references", _show_unused)


def _allow(state: StateCore) -> None:
    state.env["references"] = _References(GROWTH * len(state.src))


def _show_unused(state: StateCore) -> None:
    """Someone who types "[Source]: https://…" and never refers to it means it to be read."""
    lines, used = state.src.split("\n"), state.env["references"].used
    for token in state.tokens:
        if token.type == "definition" and token.map and token.meta["id"] not in used:
            token.content = "\n".join(lines[slice(*token.map)]) + "\n"
