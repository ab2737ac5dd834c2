"""Reading what a GM types or pastes: scenes from a list, and links from plain names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import dedent, shorten

from campaign import limits

BULLET = re.compile(r"^\s*(?:(?:[-*+–—]|\d{1,3}[.)])(?:\s+|$)|[•·◦▪]\s*)(?:\[[ xX]\]\s+)?")
_HEADING = re.compile(r"#{1,6}\s+")
_NUMBERED = re.compile(r"(?i)scene \d{1,3} ?[:.–—-] (?=\S)")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_ENCLOSED = r"\[\[[^\]]*\]*|\([^)]*\)?"
_REMARK = r"(?::| [-–—])(?: .*|$)"  # from a colon or a dash to the end of the line
_AFTER_NAME = re.compile(rf"{_ENCLOSED}|({_REMARK})")
_BETWEEN_PLACES = re.compile(rf"{_ENCLOSED}|(;|,[^;]*;?|{_REMARK})")
_BETWEEN_PEOPLE = re.compile(rf"{_ENCLOSED}|([,;](?: and\b)?| and\b| & |{_REMARK})")
_DESCRIBING = "at|behind|by|for|from|her|his|in|near|of|on|their|under|who|whose|with"
_NOT_A_NAME = re.compile(rf"[\[\]|\\`*<>]|%%|^#|^(?:{_DESCRIBING}) ")


@dataclass
class _Jotted:
    line: str
    under: list[str] = field(default_factory=list)


def scenes_in(text: str) -> list[tuple[str, str]]:
    """A name and notes for each line. What is indented, or under a heading, joins the notes."""
    lines = dedent(text.expandtabs(4)).splitlines()
    headed = sum(bool(_HEADING.match(each)) for each in lines) > 1
    jotted: list[_Jotted] = []
    for line in lines:
        begins = bool(_HEADING.match(line)) if headed else not line.startswith("  ")
        words = " ".join(_unmarked(line).split())
        if any(map(str.isalnum, words)) and (begins or not jotted):
            jotted.append(_Jotted(words))
        elif jotted and (not begins or not line):
            jotted[-1].under.append(line)
    return [_name_and_notes(each) for each in jotted]


def _unmarked(line: str) -> str:
    for mark in (_HEADING, BULLET, _NUMBERED):
        if found := mark.match(line):
            line = line[found.end() :]
    return line


def _name_and_notes(jotted: _Jotted) -> tuple[str, str]:
    line = re.sub(r"^\*\*([^*]+?)(:?)\*\*", r"\1\2", jotted.line)
    head, remark = next(_pieces(line, _AFTER_NAME))
    name, notes = _LINK.sub(r"\1", head).strip(), remark.lstrip(" ")[1:].strip()
    # A name holds no link and is short, so then the notes keep the whole line.
    if name != head.strip() or not 0 < len(name) <= limits.NAME:
        name, notes = name or line, line
    if len(name) > limits.NAME:
        name = shorten(name, limits.NAME // 2, placeholder="…").lstrip("…") or name[: limits.NAME]
    return name, "\n\n".join(filter(None, (notes, dedent("\n".join(jotted.under)).strip())))


def _pieces(line: str, between: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Each with what follows it. Nothing in brackets is cut."""
    start = 0
    for found in between.finditer(line):
        if found[1]:
            yield line[start : found.start()], found[1]
            start = found.end()
    yield line[start:], ""


def as_links(text: str, *, people: bool = True) -> str:
    """Makes "Uschi (barmaid), Jens" into "[[Uschi]] (barmaid), [[Jens]]". It only adds brackets.

    Commas and "and" part people. Only a semicolon parts places, as an address has commas.
    """
    between, lines = _BETWEEN_PEOPLE if people else _BETWEEN_PLACES, []
    for line in text.split("\n"):
        bullet = found[0] if (found := BULLET.match(line)) else ""
        pieces = _pieces(line[len(bullet) :], between)
        lines.append(bullet + "".join(_linked(piece) + after for piece, after in pieces))
    return "\n".join(lines)


def each_linked(text: str) -> Iterator[str]:
    """Every name in a list of people by itself, as a link with its remark."""
    for line in text.splitlines():
        for piece, after in _pieces(_unmarked(line), _BETWEEN_PEOPLE):
            remark = after if re.match(_REMARK, after) else ""
            if piece.strip():
                yield " ".join((_linked(piece) + remark).split())


def _linked(piece: str) -> str:
    name = piece.partition("(")[0].strip()
    if _NOT_A_NAME.search(name) or not any(map(str.isalnum, name)) or len(name) > limits.NAME:
        return piece
    return piece.replace(name, f"[[{name}]]", 1)


def as_typed(text: str, *, people: bool = True) -> str:
    """Without its brackets, if `as_links` would put them all back."""
    plain = text.replace("[[", "").replace("]]", "")
    return plain if as_links(plain, people=people) == text else text
