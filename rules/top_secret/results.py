"""What a card in the log says first: the deed, and then what came of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.top_secret.checks import Result
from rules.top_secret.grades import BAD_BREAKS, LUCKY_BREAKS, Grade
from rules.words import two_digits
from rules.working import Line, result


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
    if check and check.grade in (Grade.LUCKY_BREAK, Grade.BAD_BREAK):
        told.insert(0, Upshot(check.grade.label))
    public = [each for each in told if not each.about]
    yield _result(deed, public)
    if public != told:
        yield _result(deed, told)


def _result(deed: str, upshots: Sequence[Upshot]) -> Line:
    return result(
        deed,
        " · ".join(each.text for each in upshots),
        harm=any(each.harm for each in upshots),
        about=tuple(each.about for each in upshots if each.about),
    )
