"""What a card in the log says first: the deed, and then what came of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.top_secret.checks import Result
from rules.top_secret.grades import BAD_BREAKS, LUCKY_BREAKS, Grade
from rules.words import two_digits
from rules.working import Line, result

PHONE_LINE = 44  # characters
_BREAKS = (Grade.LUCKY_BREAK, Grade.BAD_BREAK)


class Upshot(NamedTuple):
    """A few words on one thing that an action did: "Head, 3 bruises"."""

    text: str
    harm: bool = False
    about: str = ""  # the figure whose numbers it gives away


def results(
    deed: str, upshots: Sequence[Upshot] = (), check: Result | None = None
) -> Iterator[Line]:
    """One for the table, and a fuller one if there are numbers to add.

    The roll is told only where there is nothing else to tell.
    """
    told = list(upshots)
    if check and check.roll is not None and not told:
        needed = max(LUCKY_BREAKS[-1], min(check.target, BAD_BREAKS[0] - 1))
        rolled = f"Rolled {two_digits(check.roll)}, needed {two_digits(needed)}"
        told.append(Upshot(rolled, about=check.roller))
    grade = check.grade if check else None
    public = [each for each in told if not each.about]
    yield _result(deed, public, grade)
    if public != told:
        yield _result(deed, told, grade)


def _result(deed: str, upshots: Sequence[Upshot], grade: Grade | None) -> Line:
    """A Break is named first, if the line has room."""
    words = " · ".join(each.text for each in upshots)
    if grade and grade in _BREAKS and len(f"{grade.label} · {words}") <= PHONE_LINE:
        words = " · ".join(filter(None, (grade.label, words)))
    about = tuple(each.about for each in upshots if each.about)
    return result(deed, words, harm=any(each.harm for each in upshots), about=about)
