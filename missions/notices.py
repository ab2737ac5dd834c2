"""Entries that come up on the players' pages, besides going into the log."""

from campaign.audiences import only
from campaign.log.write import Draft, Write
from campaign.models import Seat
from characters.models import Character


def news(write: Write, subject: str, headline: str) -> Draft:
    """An entry that involves every agent, and so comes up on each one's sheet."""
    team = Character.objects.filter(campaign=write.campaign, agent=True, archived=False)
    return write.entry(subject, headline, involves=" ".join(team.values_list("key", flat=True)))


def word_to(write: Write, seats: list[Seat], subject: str, headline: str, opens: str) -> Draft:
    """A private entry that comes up on these seats' pages, with a link to the route `opens`."""
    draft = write.entry(subject, headline, audience=only(*seats))
    draft.entry.working["opens"] = opens
    return draft
