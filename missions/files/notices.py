"""Entries that tell players of something new."""

from campaign.log.write import Draft, Write
from campaign.models import Seat
from campaign.reading.audiences import only
from characters.models import Character
from missions.models import Mission

# The route that an entry's card links to, by the noun of its event.
_OPENS = {"envelope": "messages", "report": "reports"}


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
    """A private entry for these seats, with a link to the page that it tells of."""
    draft = write.entry(event, subject, headline, about=about, audience=only(*seats))
    draft.entry.working["opens"] = _OPENS[event.partition(".")[0]]
    return draft
