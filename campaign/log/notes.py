from campaign.log.events import NOTE_WRITTEN
from campaign.log.write import Write
from rules.working import Line


def write_note(write: Write, text: str, audience: str) -> None:
    reader = write.campaign.seats.filter(key=audience).first()
    headline = f"to {reader}" if reader and reader != write.seat else "notes"
    draft = write.entry(NOTE_WRITTEN, write.author, headline, audience=audience)
    draft.say(Line(text, role="markdown"))
