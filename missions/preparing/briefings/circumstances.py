"""What the writer is told of a campaign: its tastes, its team and its past."""

from campaign.models import Campaign
from campaign.reading.audiences import TABLE
from campaign.texts.hidden import cut
from characters.figures import figure
from characters.models import Character
from missions.current import deployed
from missions.models import BriefingStyle, Mission
from missions.models.missions import Outcome, codename_in
from missions.preparing.briefings.stored import Stored
from missions.tradecraft.heat.news import news_since
from missions.writer.briefing import Circumstances, Member, Past


def leader_of(mission: Mission, team: list[Character]) -> Character | None:
    """Whom the GM chose; failing that, one whose role says so, or else the first."""
    return min(
        team,
        key=lambda each: (each.key != mission.leader, "leader" not in each.role.casefold()),
        default=None,
    )


def circumstances_of(campaign: Campaign, mission: Mission) -> Circumstances:
    style, team = BriefingStyle.of(campaign), deployed(campaign, mission)
    leader = leader_of(mission, team)
    others = Mission.objects.filter(campaign=campaign, archived=False).exclude(pk=mission.pk)
    earlier = others.exclude(started=None)
    shelved = others.filter(started=None).values_list("title", flat=True)
    heard = earlier.filter(audience=TABLE).order_by("stamp").last()
    news = news_since(campaign, heard.stamp if heard else 0)
    return Circumstances(
        tone=style.tone,
        leader=leader.name if leader else "",
        team=tuple(Member(c.name, tuple(campaign.game.strengths(figure(c)))) for c in team),
        struck=frozenset(style.struck),
        past=tuple(_past(each) for each in earlier.order_by("-started")),
        shelved=tuple(map(codename_in, shelved)),
        news=" ".join(news.known),
        secret_news=" ".join(news.secret),
        hunters=tuple(news.hunters),
    )


def _past(mission: Mission) -> Past:
    """Nothing comes back from a draft that the table never heard, but it is not repeated."""
    heard = mission.audience == TABLE
    return Past(
        title=codename_in(mission.title),
        facts=Stored.of(mission).values,
        objective=cut(mission.objective),  # it may be quoted in the next Tape
        unfinished=heard and mission.outcome in (Outcome.PARTIAL, Outcome.FAILURE),
        villain_escaped=heard and mission.villain_escaped,
    )
