"""Finding comments, and the code in which a comment's signs are only signs."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from campaign.texts.hidden.parts import Part, Parts

_CLOSING = {"%%": "%%", "<!--": "-->", "{>>": "<<}", "{/*": "*/}"}
_OPENING = re.compile(
    r"""
    ^(?P<margin>(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*+)(?P<fence>`{3,}+(?![^\n]*`)|~{3,})
    | (?P<ticks>`+)
    | (?P<comment>%%|<!--|\{>>|\{/\*)
    # A link definition that leads nowhere: [//]: # (words)
    | ^[ \t>]*+(?P<definition>\[(?://\]:|[^\]\n]++\]:[ \t]*+(?:\#|<>)(?=[\s("']|$)))
    | <(?P<element>style\b|\w++(?=[^<>]{0,500}?
        (?:\shidden(?:\s*/?>|=|\s+[\w-]+=)|display\s*:\s*none|visibility\s*:\s*hidden)))
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n|\Z")
_LINE = re.compile(r"\n([^\n]*)")
_REST_OF_LINE = re.compile(r"[^\n]*")
_TICKS = re.compile(r"`+|\n")


class Span(NamedTuple):
    sort: Literal["code", "comment", "annotation", "unclosed"]
    start: int
    end: int
    words: str = ""


def lift_comments(text: str, parts: Parts) -> str:
    pieces, done = [], 0
    for span in spans(text):
        if span.sort != "code":
            pieces += [text[done : span.start], parts.lift(Part(span.sort, span.words))]
            done = span.end
    return "".join(pieces) + text[done:]


def spans(text: str) -> Iterator[Span]:
    """Code counts only where it is certain, since a mistake would uncover a comment."""
    at = doubt_until = 0
    while found := _OPENING.search(text, at):
        at = found.end()
        if not (found["fence"] or found["ticks"]):
            span = _comment(text, found)
        elif found.start() < doubt_until:
            continue
        elif end := (_end_of_fence if found["fence"] else _end_of_ticks)(text, found):
            span = Span("code", found.start(), end)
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
    line = _REST_OF_LINE.match(text, at)
    assert line
    words = line[0].strip(" \t#<>")
    closed = len(words) > 1 and words[0] + words[-1] in ("()", '""', "''")
    return line.end() if closed else _end_of_paragraph(text, at)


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
