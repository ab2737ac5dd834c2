"""A title for a text that was given none."""

import re
from functools import lru_cache
from textwrap import shorten

from campaign.texts.hidden import cut
from campaign.texts.markdown import plain

LONGEST = 80
SHORTEST = 20
# The full stop of an initial, or of "Dr.", ends no sentence.
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?][”’\"']?(?= )")


@lru_cache(maxsize=2_000)
def title_of(source: str) -> str:
    """Its first words, as read by someone to whom nothing in it has been revealed."""
    line = " ".join(plain(cut(source, bars=True)).partition("\n")[0].split())
    if len(line) > LONGEST:
        line = _shortened(line)
    return line if line.endswith("..") else line.removesuffix(".")


def _shortened(line: str) -> str:
    """To its first sentence or else its first words, with any quotation closed."""
    if end := _SENTENCE_END.search(line, SHORTEST, LONGEST):
        short = line[: end.end()]
    elif len(short := shorten(line, LONGEST, placeholder="…")) < SHORTEST:
        short = f"{line[: LONGEST - 1]}…"
    closing = "”" if short.count("“") > short.count("”") else '"' * (short.count('"') % 2)
    return f"{short.rstrip('.…')}…{closing}" if closing else short
