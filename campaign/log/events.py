"""The events that the log's own code asks about. Any other is named where its entry is written.

A name is "noun.verb", in the past tense. Names are stored, so one never changes.
"""

from campaign.reading.audiences import GM

NOTE_WRITTEN = "note.written"
VALUE_EDITED = "value.edited"  # by hand
ENTRIES_WITHDRAWN = "entries.withdrawn"  # from the logs of players who lost a record
PLAIN = "entry.logged"  # from before entries named their events, and of no certain kind

_TURNS = ("turn.ended", "turn.given", "fight.reordered")


def is_bookkeeping(event: str, audience: str) -> bool:
    """Whose turn it is, and the GM's edits behind the screen. The log folds runs of these away."""
    return event in _TURNS or (event == VALUE_EDITED and audience == GM)
