"""Finding comments, and the code in which a comment's signs are only signs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign.texts.hidden.parts import Part, Parts, Sort

_CLOSING = {"%%": "%%", "<!--": "-->", "{>>": "<<}", "{/*": "*/}"}
# An atomic group, here and in other patterns, as Debian 12's Python gets `(?:…)*+` wrong.
_FENCE = (
    r"^(?P<margin>(?>(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*))"
    r"(?P<fence>`{3,}+(?![^\n]*`)|~{3,})"
)
_FENCES = re.compile(_FENCE, re.MULTILINE)
_OPENING = re.compile(
    _FENCE
    + r"""
    | (?P<ticks>`+)
    | (?P<comment>%%|<!--|\{>>|\{/\*)
    # A link definition that leads nowhere: [//]: # (words)
    | ^[ \t>]*+(?P<definition>\[(?://\]:|[^\]\n]++\]:[ \t]*+(?:\#|<>)(?=[\s("']|$)))
    | <(?P<element>style\b|\w++(?=[^<>]{0,500}?
        (?:\shidden(?:\s*/?>|=|\s+[\w-]+=)|display\s*:\s*none|visibility\s*:\s*hidden)))
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_SURELY_CLOSED = re.compile(r"%%\S[^\n]*(?<=\S)%%[\s.,;:!?)]\Z")
_BLANK_LINE = re.compile(r"\n[ \t]*\n|\Z")
_LINE = re.compile(r"\n([^\n]*)")
_TICKS = re.compile(r"`+|\n")


class Span(NamedTuple):
    sort: Sort | None  # None for code
    start: int
    end: int
    words: str = ""


def lift_comments(text: str, parts: Parts) -> str:
    pieces, done = [], 0
    for span in _comments(text):
        assert span.sort
        pieces += [text[done : span.start], parts.lift(Part(span.sort, span.words))]
        done = span.end
    return "".join(pieces) + text[done:]


def _comments(text: str) -> list[Span]:
    """A %% that is left over may be any of them: a text is saved while a comment is being typed.

    Pairing them in order would then show the later comments, and hide the words between.
    """
    found = [each for each in spans(text) if each.sort]
    if found and found[-1].sort == "unclosed":
        for at, span in enumerate(found):
            if span.sort == "comment" and not _SURELY_CLOSED.match(text, span.start, span.end + 1):
                return [
                    *found[:at],
                    Span("unclosed", span.start, len(text), text[span.start + 2 :]),
                ]
    return found


def spans(text: str) -> Iterator[Span]:
    """Code counts only where it is certain, since a mistake would uncover a comment."""
    at = paired_until = 0
    doubt_until = len(text) if len(_FENCES.findall(text)) % 2 else 0
    while found := _OPENING.search(text, at):
        at = found.end()
        if not (found["fence"] or found["ticks"]):
            span = _comment(text, found)
        elif found.start() < doubt_until:
            continue
        elif found["ticks"] and at > paired_until and _has_stray_tick(text, found.start()):
            doubt_until = _end_of_paragraph(text, at)
            continue
        elif end := (_end_of_fence if found["fence"] else _end_of_ticks)(text, found):
            span = Span(None, found.start(), end)
            if end > paired_until:
                paired_until = _end_of_line(text, end)
        else:  # what closes this one might be taken to open another
            doubt_until = len(text) if found["fence"] else _end_of_paragraph(text, at)
            continue
        yield span
        at = span.end


def _comment(text: str, found: re.Match[str]) -> Span:
    if found["definition"]:
        start, end = found.start("definition"), _end_of_definition(text, found.end())
        return Span("annotation", start, end, text[start:end])
    start = found.start()
    if found["element"]:
        if end := _end_of_element(text, found):
            return Span("annotation", start, end, text[start:end])
        return Span("unclosed", start, len(text), text[start:])
    closing = _CLOSING[found["comment"]]
    end = text.find(closing, found.end())
    if end < 0:
        return Span("unclosed", start, len(text), text[found.end() :])
    words = text[found.end() : end]
    return Span("comment" if closing == "%%" else "annotation", start, end + len(closing), words)


def _end_of_definition(text: str, at: int) -> int:
    """Its words may run on to the end of the paragraph."""
    end = _end_of_line(text, at)
    words = text[at:end].strip(" \t#<>")
    closed = len(words) > 1 and words[0] + words[-1] in ("()", '""', "''")
    return end if closed else _end_of_paragraph(text, at)


def _end_of_line(text: str, at: int) -> int:
    return end if (end := text.find("\n", at)) >= 0 else len(text)


def _end_of_paragraph(text: str, at: int) -> int:
    end = _BLANK_LINE.search(text, at)
    assert end
    return end.start()


def _end_of_element(text: str, found: re.Match[str]) -> int:
    name, depth = found["element"].lower(), 0
    for tag in re.compile(r"<(/?)(\w++)[^<>]*+>").finditer(text, found.start()):
        if tag[2].lower() == name:
            empty = name in ("img", "br", "hr", "input") or tag[0].endswith("/>")
            depth += -1 if tag[1] else 0 if empty else 1
            if depth <= 0:
                return tag.end()
    return 0


def _has_stray_tick(text: str, start: int) -> bool:
    """Whether the rest of the line has a run of backticks that pairs with no other."""
    opened = ""
    for ticks in _TICKS.finditer(text, start):
        if ticks[0] == "\n":
            break
        opened = "" if ticks[0] == opened else opened or ticks[0]
    return bool(opened)


def _end_of_ticks(text: str, found: re.Match[str]) -> int:
    """A backtick that follows a letter may be an apostrophe."""
    before = text[max(0, found.start() - 1) : found.start()]
    if before.isalnum() or before == "\\":
        return 0
    for ticks in _TICKS.finditer(text, found.end()):
        if ticks[0] in (found["ticks"], "\n"):
            return 0 if ticks[0] == "\n" else ticks.end()
    return 0


def _end_of_fence(text: str, found: re.Match[str]) -> int:
    """It must be closed within the quotation or the list item that it began in."""
    margin, fence = re.sub(r"[^\t>]", " ", found["margin"]), found["fence"]
    for line in _LINE.finditer(text, found.end()):
        if not line[1].startswith(margin) and line[1].rstrip() != margin.rstrip():
            return 0
        rest = line[1][len(margin) :].strip()
        if rest.startswith(fence) and not rest.strip(fence[0]):
            return line.end()
    return 0
