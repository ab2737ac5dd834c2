"""Changing where a source's links lead, and leaving every other character as it was typed."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from campaign.texts.hidden.comments import spans
from campaign.texts.links import words_of
from campaign.texts.markdown.wikilinks import LINK

# Takes a target, and whether it is embedded.
NewTarget = Callable[[str, bool], str | None]

_ANY_LINK = re.compile(
    rf"(?<!\\)(?:{LINK.pattern}"
    r"|(?P<image>!?)\[(?P<words>[^\[\]]*+)\]\([ ]*+(?!<?[a-zA-Z][\w+.-]*:)"
    r"(?:<(?P<spaced>[^<>\n]++)>|(?P<path>(?:[^\s()]|\([^\s()]*+\))++))"
    r"""(?P<title>\s++(?:"[^"\n\[]*+"|'[^'\n\[]*+'))?[ ]*+\))"""
)


def rewrite(source: str, new_target: NewTarget) -> str:
    """A new target of None keeps the link as it is, and "" leaves only its words."""
    pieces, done = [], 0
    for span in spans(source):
        if span.sort is None:
            pieces += [
                _rewritten(source[done : span.start], new_target),
                source[span.start : span.end],
            ]
            done = span.end
    return "".join(pieces) + _rewritten(source[done:], new_target)


def targets_in(source: str) -> list[tuple[str, bool]]:
    """Each with whether it is embedded. It is for what is not parsed, such as a comment."""
    return [_target(found) for found in _ANY_LINK.finditer(source)]


def _target(found: re.Match[str]) -> tuple[str, bool]:
    if found["target"] is not None:
        return found["target"].strip(), bool(found["embed"])
    return unquote(found["spaced"] or found["path"]), bool(found["image"])


def _rewritten(text: str, new_target: NewTarget) -> str:
    def link(found: re.Match[str]) -> str:
        old, embedded = _target(found)
        new = new_target(old, embedded)
        if new is None or new == old:
            return found[0]
        if not new:
            return found["alias"] or found["words"] or words_of(old)
        if found["target"] is None:
            path = re.sub(r"[ %()<>]", lambda sign: f"%{ord(sign[0]):02X}", new)
            return f"{found['image']}[{found['words']}]({path}{found['title'] or ''})"
        alias = found["alias"] or (
            "" if embedded or words_of(new) == words_of(old) else words_of(old)
        )
        # A bare "|" would end a table's cell. Obsidian reads the escaped one anywhere.
        line = text[max(0, found.start() - 2000) : found.start()].rpartition("\n")[2]
        bar = found["bar"] or ("\\|" if line.lstrip(" >").startswith("|") else "|")
        return f"{found['embed']}[[{new}{bar if alias else ''}{alias}]]"

    return _ANY_LINK.sub(link, text)
