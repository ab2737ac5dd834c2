"""Entries about preparing a mission."""

from collections.abc import Iterable

from campaign.log.write import Draft, Write
from campaign.models import Record
from missions.models import Mission


def preparing(
    write: Write,
    mission: Mission,
    event: str,
    subject: Record | str,
    headline: str,
    about: Iterable[str] = (),
) -> Draft:
    """The GM's alone, and out of the log unless that mission is running."""
    own = [subject.key] if isinstance(subject, Record) else []
    about = [mission.key, *own, *about]
    quiet = mission.key != write.campaign.state.mission and mission.ended is None
    return write.entry(event, subject, headline, about=about, quiet=quiet)
