"""A clock as one typed line: "Curfew 6", or "Curfew 6: the patrols double"."""

import re
from typing import NamedTuple

from campaign import limits
from rules.refusal import Refusal

USUAL_SEGMENTS = 6
# A number of three digits or more is part of the name, as in "Flight 714".
_SIZED = re.compile(r"(.*\S)[ ,]\(?([0-9]{1,2})(?: segments?)?\)?\.?", re.IGNORECASE)
_NOTE = re.compile(r": | [-–—] ")


class ClockLine(NamedTuple):
    name: str
    segments: int
    note: str


def read_clock(line: str) -> ClockLine:
    line = " ".join(line.split())
    # The note follows the number. Without one, it follows the first colon or dash.
    marks = [*(each for each in _NOTE.finditer(line) if each.start() <= 2 * limits.NAME), None]
    parts = [(line[: m.start()], line[m.end() :]) if m else (line, "") for m in marks]
    for head, note in parts:
        if len(head) <= 2 * limits.NAME and (sized := _SIZED.fullmatch(head)):
            return _checked(sized[1].rstrip(" ,:-–—"), int(sized[2]), note)
    head, note = parts[0]
    return _checked("" if head.isdecimal() else head, USUAL_SEGMENTS, note)


def check_segments(segments: int) -> None:
    if not limits.FEWEST_SEGMENTS <= segments <= limits.SEGMENTS:
        most = f"{limits.FEWEST_SEGMENTS} to {limits.SEGMENTS}"
        raise Refusal(f"A clock has {most} segments. End the line with how many: “Curfew 6”.")


def _checked(name: str, segments: int, note: str) -> ClockLine:
    if not name:
        raise Refusal("Give the clock a name, like “Curfew 6”.")
    check_segments(segments)
    return ClockLine(name, segments, note)
