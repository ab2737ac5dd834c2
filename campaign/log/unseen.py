"""A hidden character is "Someone unseen" in an entry's stored words. A GM reads the true name.

The names are kept in lines that only a GM may see, in the order in which the aliases were given.
"""

import re
from collections.abc import Iterable
from copy import copy
from typing import Any

from campaign.models import Entry, Seat
from rules.working import Line

UNSEEN = "Someone unseen"
_ALIAS = re.compile(rf"{UNSEEN}(?: \((\d+)\))?")

StoredLines = Iterable[dict[str, Any]]


def alias(place: int) -> str:
    return f"{UNSEEN} ({place + 1})" if place else UNSEEN


def naming_line(name: str) -> Line:
    return Line(name, "Hidden from the table:", role="unseen")


def naming_lines(stored: StoredLines) -> list[dict[str, Any]]:
    """An entry that quotes another needs these of its lines too."""
    return [each for each in stored if each["line"].get("role") == "unseen"]


def unmasked(value: Any, stored: StoredLines, seat: Seat) -> Any:
    """A text, or any JSON that holds texts, as this seat reads it."""
    names = [each["line"].get("text", "") for each in naming_lines(stored)] if seat.is_gm else []
    return _with_names(value, names) if names else value


def as_read_by(entry: Entry, seat: Seat) -> Entry:
    """The entry or, if this seat reads other names in it, a copy that must not be saved."""
    lines = entry.working["lines"]
    if not (seat.is_gm and naming_lines(lines)):
        return entry
    named = copy(entry)
    for field in ("subject", "headline", "reason", "working"):
        setattr(named, field, unmasked(getattr(entry, field), lines, seat))
    return named


def _with_names(value: Any, names: list[str]) -> Any:
    def name(found: re.Match[str]) -> str:
        place = int(found[1] or 1) - 1
        return names[place] if 0 <= place < len(names) else found[0]

    match value:
        case str():
            return _ALIAS.sub(name, value)
        case list():
            return [_with_names(each, names) for each in value]
        case dict():
            return {key: _with_names(each, names) for key, each in value.items()}
    return value
