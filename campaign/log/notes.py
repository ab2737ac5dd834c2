from campaign.log.events import NOTE_WRITTEN
from campaign.log.write import Write
from rules.working import Line


def write_note(write: Write, text: str, audience: str) -> None:
    """For the table, or for the GM alone. What is for one player is a message."""
    draft = write.entry(NOTE_WRITTEN, write.author, "notes", audience=audience)
    draft.say(Line(text, role="markdown"))
