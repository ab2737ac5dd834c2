"""Entries that come up on the players' pages, besides going into the log."""

from campaign.log.write import Draft, Write
from campaign.models import Seat
from campaign.reading.audiences import only
from characters.models import Character
from missions.models import Mission

# The events that arrive as a slip, and the route that each opens.
SLIPS = {"envelope.sent": "orders", "report.given": "reports", "report.exposed": "reports"}
_OPENS = SLIPS | {"report.filed": "reports", "report.cleared": "reports"}


def news(
    write: Write, event: str, mission: Mission, subject: str, headline: str, audience: str
) -> Draft:
    """An entry that involves every agent, and so comes up on each one's sheet."""
    team = Character.objects.filter(campaign=write.campaign, agent=True, archived=False)
    draft = write.entry(event, subject, headline, about=[mission.key], audience=audience)
    draft.entry.involves = " ".join(team.values_list("key", flat=True))
    return draft


def word_to(
    write: Write, event: str, seats: list[Seat], subject: str, headline: str, *about: str
) -> Draft:
    """A private entry that comes up on these seats' pages, as a slip with a link."""
    draft = write.entry(event, subject, headline, about=about, audience=only(*seats))
    draft.entry.working["opens"] = _OPENS[event]
    return draft
