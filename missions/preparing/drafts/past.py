"""What may come back from a campaign's past. The Tape may speak of it, so none of it is secret."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import QuerySet

from campaign.models import Campaign
from campaign.reading.audiences import TABLE
from campaign.texts.hidden import cut
from campaign.texts.markdown import plain
from characters.models import Character
from missions.files.dossiers.spelling import loose
from missions.models import Dossier, Mission, Thread
from missions.models.missions import Outcome, codename_in
from missions.preparing.briefings.stored import Stored
from missions.tradecraft.covers.exposure import as_table, blown_covers, known
from missions.tradecraft.heat.levels import hot, reached
from missions.writer.circumstances import BlownCover, Circumstances, Past
from rules.figures import OUT_OF_PLAY, Status

MOST = 12  # open threads, the newest, or organisations, the hottest
_GONE = (*OUT_OF_PLAY, Status.CAPTURED)


def with_the_past(
    circumstances: Circumstances, campaign: Campaign, run: QuerySet[Mission]
) -> Circumstances:
    """`run` has the campaign's other missions that have been run."""
    earlier = list(run.order_by("-started"))
    last_heard = next((each.started or 0 for each in earlier if each.audience == TABLE), 0)
    threads = Thread.objects.filter(campaign=campaign, archived=False, closed=False, audience=TABLE)
    heats = (each for each in hot(campaign) if reached(campaign, each.level))
    hunters = [each.organisation.name for each in heats if each.organisation.audience == TABLE]
    going = {each.name for each in circumstances.team}
    about = _Whereabouts(campaign) if earlier else None
    return replace(
        circumstances,
        past=tuple(_past(each, about) for each in earlier if about),
        threads=tuple(threads.order_by("-stamp").values_list("question", flat=True)[:MOST]),
        covers=tuple(each for each in _covers(campaign, last_heard) if each.agent in going),
        hunters=tuple(hunters[:MOST]),
    )


def _covers(campaign: Campaign, since: int) -> Iterator[BlownCover]:
    """Those that no briefing has had the chance to take up. One may be a secret, and says so."""
    for cover in blown_covers(campaign, since):
        if cover.reckoned is None or cover.reckoned > since:
            public = known(campaign, cover, as_table)
            yield BlownCover(public.agent, public.name, known=public.blown and not public.private)


class _Whereabouts:
    """Who can still turn up, going by their dossier and their sheet."""

    def __init__(self, campaign: Campaign) -> None:
        dossiers = Dossier.objects.filter(campaign=campaign, author=None, archived=False)
        rows = list(dossiers.values_list("key", "name", "character__status"))
        sheets = Character.objects.filter(campaign=campaign, agent=False, status__in=_GONE)
        self._filed = {key: name for key, name, _ in rows}
        self._gone = {loose(name) for _, name, status in rows if status in _GONE}
        self._gone |= set(map(loose, sheets.values_list("name", flat=True)))

    def can_return(self, mission: Mission, stored: Stored, role: str) -> bool:
        """The table has heard their name, and the GM has not renamed or shredded them since."""
        if (person := stored.people.get(role)) is None or mission.audience != TABLE:
            return False
        key = stored.key_of(f"dossier/{role}")
        if key and loose(self._filed.get(key, "")) != loose(person.full):
            return False
        heard = " ".join(map(cut, (mission.tape, mission.objective, mission.recap)))
        return person.surname in heard and not self._gone & {loose(person.full), loose(person.name)}


def _past(mission: Mission, about: _Whereabouts) -> Past:
    """Nothing comes back from a draft that the table never heard, but it is not repeated."""
    stored = Stored.of(mission)
    unfinished = mission.audience == TABLE and mission.outcome in (Outcome.PARTIAL, Outcome.FAILURE)
    return Past(
        title=codename_in(mission.title),
        facts=stored.values,
        objective=plain(cut(mission.objective)) if unfinished else "",  # the Tape may quote it
        unfinished=unfinished,
        villain_escaped=mission.villain_escaped and about.can_return(mission, stored, "villain"),
        contact_known=bool(mission.outcome) and about.can_return(mission, stored, "contact"),
    )
