"""Putting a recap's paragraphs in order, for a game session or for a whole mission."""

from collections.abc import Iterable
from itertools import takewhile

from campaign.models import Change
from campaign.reading.audiences import TABLE
from missions.afterwards.recaps.teller import findings, people, plot, toll
from missions.afterwards.recaps.teller.fights import fights, starts
from missions.afterwards.recaps.teller.stretches import DOWNTIME_EVENTS, Stretch, found_in, read_log
from missions.afterwards.recaps.teller.wording import Names, escaped, sentence
from missions.models import Mission
from missions.running.stretches import while_running


def tell_session(stretch: Stretch) -> str:
    """Markdown, which is empty if there is nothing to tell."""
    names = Names(stretch.known.agents.values())
    missions, downtime = list(plot.missions(stretch)), people.downtime(stretch, names)
    # Downtime opens the recap, unless it followed a mission whose end is in the recap too.
    began = min((each.stamp for each in stretch.events(*DOWNTIME_EVENTS)), default=0)
    if ends := [each for each in missions if each.closes and each.stamp < began]:
        last = max(ends, key=_stamp)
        missions[missions.index(last)] = last._replace(words=f"{last.words} {downtime}".strip())
        downtime = ""
    before = _paragraph([downtime, people.newcomers(stretch, names)])
    return _joined([before, *_story(stretch, names, missions)])


def tell_mission(mission: Mission) -> str:
    """For its debrief: the times when it ran. Of an eyes-only one, only what the table saw."""
    stretch = read_log(mission.campaign, while_running(mission))
    names, opening = Names(stretch.known.agents.values()), []
    if mission.audience == TABLE:
        team = found_in(stretch.known.agents, _team(mission, stretch))
        went = sentence(f"{names.all(team)} went in") if team else ""
        opening = [plot.Beat(0, f"{plot.briefing(mission)} {went}")]
    return _joined(_story(stretch, names, opening, ending=True))


def _team(mission: Mission, stretch: Stretch) -> list[str]:
    """Those who were chosen, and any agent who was finished too late for that."""
    choices = Change.objects.to(mission.campaign_id, [mission.key], "team").meant()
    chosen = choices.filter(entry__undone=False).values_list("stamp", flat=True).last() or 0
    joined = stretch.between(chosen, None).events("agent.joined")
    return [*mission.team.split(), *(each.subject_key for each in joined)]


def _story(
    stretch: Stretch, names: Names, missions: list[plot.Beat], *, ending: bool = False
) -> list[str]:
    """Each part is made in the order in which it is read, so that a whole name comes first."""
    harm, twists = toll.Harm(stretch), plot.twists(stretch, ending=ending)
    # Told with the night's injuries, earlier healing would seem to follow from its fights.
    turns = [*(each.stamp for each in (*missions, *twists) if not each.closes), *starts(stretch)]
    healed_at, healed = harm.take_healing(before=max(turns, default=0))
    healing = [plot.Beat(healed_at, each) for each in toll.mending(healed, names)]
    encounters = list(people.encounters(stretch, names))
    beats = sorted([*missions, *fights(stretch, names), *twists], key=_stamp)
    closing = [beats.pop().words] if beats and beats[-1].closes else []
    opening = list(takewhile(lambda each: each in missions, beats))
    action = [each.words for each in beats[len(opening) :]]
    return [
        _paragraph(each.words for each in sorted([*opening, *healing], key=_stamp)),
        _paragraph(names.run_on(encounters)),
        _paragraph(names.run_on([*action, *toll.wounds(harm, names)])),
        findings.clues(stretch),
        _paragraph(findings.threads(stretch)),
        _paragraph([*closing, *names.run_on(toll.points(stretch, names))]),
    ]


def _stamp(beat: plot.Beat) -> int:
    return beat.stamp


def _paragraph(sentences: Iterable[str]) -> str:
    return escaped(" ".join(sentences))


def _joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))
