"""The events that the log's own code asks about. Any other is named where its entry is written.

A name is "noun.verb", in the past tense. Names are stored, so one never changes.
"""

NOTE_WRITTEN = "note.written"
VALUE_EDITED = "value.edited"  # by hand
PLAIN = "entry.logged"  # from before entries named their events, and of no certain kind
