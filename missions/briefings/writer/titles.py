"""Code names for operations, which by custom say nothing about them."""

from collections.abc import Collection, Iterator
from itertools import count, product
from random import Random

from missions.briefings.writer.dealer import Dealer
from missions.briefings.writer.tone import Voice


def choose_title(voice: Voice, seed: int, avoid: Collection[str]) -> str:
    used = {" ".join(title.casefold().split()) for title in avoid}
    return next(title for title in _candidates(voice, seed) if title.casefold() not in used)


def _candidates(voice: Voice, seed: int) -> Iterator[str]:
    """The seed's own title, then every other, then sequels without end."""
    dealer = Dealer(seed)
    first = f"{dealer.deal(voice.title_starts)} {dealer.deal(voice.title_ends)}"
    yield first
    others = [f"{start} {end}" for start, end in product(voice.title_starts, voice.title_ends)]
    Random(seed).shuffle(others)
    yield from others
    yield from (f"{first} {number}" for number in count(2))
