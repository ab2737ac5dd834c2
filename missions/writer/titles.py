"""Code names for operations, which by custom say nothing about them."""

from collections.abc import Sequence
from itertools import chain, count, product

from missions.writer.dealer import Dealer
from missions.writer.tone import Voice
from rules.words import fold


def choose_title(voice: Voice, dealer: Dealer, earlier: Sequence[str]) -> str:
    """Fresh words if there are any, then any new pairing, then sequels without end."""
    taken = {fold(title) for title in earlier}
    words = [word for title in earlier for word in title.title().split()]
    first = f"{dealer.word(voice.title_starts, words)} {dealer.word(voice.title_ends, words)}"
    pairings = map(" ".join, product(voice.title_starts, voice.title_ends))
    sequels = (f"{first} {number}" for number in count(2))
    return next(title for title in chain([first], pairings, sequels) if fold(title) not in taken)
