"""Making a reader's text from the source, with no sign of what was there."""

import re
from collections.abc import Collection
from typing import NamedTuple

from campaign.texts.hidden import front_matter
from campaign.texts.hidden.bars import MARK, black_out, marked
from campaign.texts.hidden.callouts import lift_secrets
from campaign.texts.hidden.comments import lift_comments
from campaign.texts.hidden.definitions import without_orphans
from campaign.texts.hidden.parts import GAP, PLACEHOLDER, Parts, key_of, normalised

_ONLY_MARKERS = re.compile(r"[ \t>]*(?:(?:[-+*]|\d+[.)]|#+)[ \t]*)?")
_GAPS = re.compile(rf"(?<![ \t])([ \t]*+)({GAP}[{GAP} \t]*+)")


class Passage(NamedTuple):
    words: str
    barred: bool  # as opposed to a callout


def take_apart(source: str) -> tuple[str, Parts]:
    """The text with a placeholder for each hidden part, and those parts."""
    parts = Parts()
    top, rest = front_matter.lift_front_matter(normalised(source), parts)
    return top + lift_secrets(lift_comments(rest, parts), parts), parts


def passages_in(source: str, *, bars: bool = False) -> dict[str, Passage]:
    """All that can be revealed, by key."""
    text, parts = take_apart(source)
    secrets = [each for each in parts if each.sort == "secret"]
    texts = [text, *(each.words for each in secrets)] if bars else []
    found = [(key_of(words), words, True) for each in texts for words in marked(each, parts)]
    found += [(each.key, each.words, False) for each in secrets]
    return {key: Passage(PLACEHOLDER.sub("", words), barred) for key, words, barred in found}


def has_open_bar(source: str) -> bool:
    """Whether a ||mark is never closed, or is closed across the edge of a hidden part."""
    text, parts = take_apart(source)
    return any(each.count(MARK) % 2 for each in (text, *(part.words for part in parts)))


def cut(source: str, cleared: Collection[str] = (), *, bars: bool = False) -> str:
    """`cleared` has the keys of the passages that stay. They then look like any other words."""
    text, parts = take_apart(source)

    def opened(text: str) -> str:
        return PLACEHOLDER.sub(fill, black_out(text, parts, cleared) if bars else text)

    def fill(found: re.Match[str]) -> str:
        part = parts[int(found[1])]
        if part.sort != "secret" or part.key not in cleared:
            return GAP
        return f"\n{part.margin}".join([GAP, "", *opened(part.words).split("\n"), "", GAP])

    text = _close_gaps(without_orphans(opened(text), source)).rstrip().lstrip("\n")
    if front_matter.split(text)[0] is not None:  # a rule that has only now come to the top
        return "***" + text.lstrip()[3:]
    return text


def _close_gaps(text: str) -> str:
    if GAP not in text:
        return text
    lines: list[str] = []
    dropped = False
    for line in text.split("\n"):
        if GAP in line and _ONLY_MARKERS.fullmatch(line.replace(GAP, "").rstrip()):
            dropped = True
            continue
        if dropped and _blank(line) and (not lines or _blank(lines[-1])):
            if lines:  # the one that lies in fewer quotations still ends the others
                lines[-1] = min(lines[-1], line, key=lambda each: each.count(">"))
            continue
        lines.append(_GAPS.sub(_spacing, line))
        dropped = False
    return "\n".join(lines)


def _blank(line: str) -> bool:
    return not line.strip(" \t>")


def _spacing(gap: re.Match[str]) -> str:
    following = gap.string[gap.end() : gap.end() + 1]
    if gap.start() == 0:
        return gap[1]
    if following in ".,;:!?)" and (not following or gap[2].endswith(GAP)):
        return ""
    return " " if gap[0].strip(GAP) else ""
