"""A title for a text that was given none."""

import re
from functools import lru_cache
from textwrap import shorten

from campaign.texts.hidden import cut
from campaign.texts.markdown import plain

LONGEST = 80
SHORTEST = 20  # so that it does not stop at "Dr."
_SENTENCE_END = re.compile(r"[.!?][”’\"']?(?= )")


@lru_cache(maxsize=2_000)
def title_of(source: str) -> str:
    """Its first words, as read by someone to whom nothing in it has been revealed."""
    line = " ".join(plain(cut(source, bars=True)).partition("\n")[0].split())
    if len(line) > LONGEST and (end := _SENTENCE_END.search(line, SHORTEST, LONGEST)):
        line = line[: end.end()]
    if len(line) > LONGEST:
        words = shorten(line, LONGEST, placeholder="…")
        return words if len(words) >= SHORTEST else f"{line[: LONGEST - 1]}…"
    return line if line.endswith("..") else line.removesuffix(".")
