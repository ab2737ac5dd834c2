"""A record's text, as a projection holds it."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Self

from campaign.reading.audiences import GM, TABLE
from campaign.texts.hidden import cut


class Text(str):
    """The renderer shows hidden parts only for a `whole` one. It cuts any plain string."""

    record_type = ""
    key = ""
    field = ""
    whole = False  # it is the source, for someone who keeps the record
    bars = False  # whether ||marks|| count in it

    # These are filled in only for a GM.
    cleared: Mapping[str, str] = MappingProxyType({})  # each revealed passage's audience, by key
    keepers = GM  # the audience that reads the source
    readers = GM  # the audience to which a passage can be revealed

    @classmethod
    def source(cls, source: str, *, bars: bool = False) -> Self:
        text = cls(source)
        text.whole, text.bars = True, bars
        return text

    @classmethod
    def cut_from(cls, source: str, cleared: Collection[str] = (), *, bars: bool = False) -> Self:
        return cls(cut(source, cleared, bars=bars))


def for_the_table(text: str) -> Text:
    """A keeper's text without whatever is hidden from any of its readers."""
    if not isinstance(text, Text):
        return Text.cut_from(text)
    if not text.whole:
        return text
    everyone = [key for key, audience in text.cleared.items() if audience == TABLE]
    return Text.cut_from(text, everyone, bars=text.bars)
