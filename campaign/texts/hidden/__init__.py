"""What a text hides from its readers: comments, front matter and secret passages.

They are cut from the source before it is parsed, so no quirk of Markdown can uncover one.
Where a text can be read in two ways, the one that hides more is taken.
"""

from campaign.texts.hidden.bars import BAR, MARK
from campaign.texts.hidden.cutting import Passage, cut, has_open_bar, passages_in, take_apart
from campaign.texts.hidden.front_matter import front_matter_fault, properties

__all__ = [
    "BAR",
    "MARK",
    "Passage",
    "cut",
    "front_matter_fault",
    "has_open_bar",
    "passages_in",
    "properties",
    "take_apart",
]
