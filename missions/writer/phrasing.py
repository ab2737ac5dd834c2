"""Fills the slots of a line."""

import re
from collections.abc import Mapping
from string import Formatter

Slots = Mapping[str, object]
_FORMATTER = Formatter()
_SENTENCE_END = re.compile(r"(?:^|[.?!]”? |\n|(?:^|\s)“|\| )$")
_NUMBERS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
]


def fill(line: str, slots: Slots, *, sentence: bool = True) -> str:
    """A slot that opens a sentence gets a capital. Nothing within a slot is changed or read."""
    said = ""
    for words, name, style, _ in _FORMATTER.parse(line):
        said += words
        if name is None:
            continue
        value = str(_FORMATTER.get_field(name, (), slots)[0])
        if style == "upper":
            value = value.upper()
        elif _SENTENCE_END.search(said) and (said or sentence):
            value = capital(value)
        said += value
        if not value:  # a site with no city
            said = said.removesuffix(" ")
    return capital(said) if sentence else said


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def days_ago(days: int) -> str:
    if days == 1:
        return "Yesterday"
    for length, unit in ((365, "years"), (30, "months"), (7, "weeks"), (1, "days")):
        if (number := days // length) >= 2:
            return capital(f"{_NUMBERS[number] if number < len(_NUMBERS) else number} {unit} ago")
    raise ValueError(days)
