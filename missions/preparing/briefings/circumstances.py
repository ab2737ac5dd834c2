"""What the writer is told of a campaign: its tastes, its team, and what it has had already."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from campaign.models import Campaign, Change
from characters.figures import figure
from characters.models import Character
from missions.current import deployed
from missions.models import BriefingStyle, Mission, Plan
from missions.models.missions import codename_in
from missions.preparing.briefings.stored import Stored
from missions.preparing.drafts.fitting import for_team
from missions.preparing.drafts.past import with_the_past
from missions.writer.circumstances import Circumstances

DRAFTED = "briefing.drafted"
OWN_DRAFTS = 12  # that a reroll remembers
OTHER_MISSIONS = 24  # of those not yet run


def leader_of(mission: Mission, team: list[Character]) -> Character | None:
    """Whom the GM chose; failing that, one whose role says so, or else the first."""
    return min(
        team,
        key=lambda each: (each.key != mission.leader, "leader" not in each.role.casefold()),
        default=None,
    )


def circumstances_of(campaign: Campaign, mission: Mission) -> Circumstances:
    style, team = BriefingStyle.of(campaign), deployed(campaign, mission)
    leader, plan = leader_of(mission, team), Plan.objects.get(mission=mission)
    others = Mission.objects.filter(campaign=campaign, archived=False).exclude(pk=mission.pk)
    shelved = others.filter(started=None).order_by("-stamp")
    written = shelved.exclude(facts={}).values_list("facts", flat=True)[:OTHER_MISSIONS]
    counted = None if mission.started is None else sum(plan.team.values()) or None
    circumstances = replace(
        for_team(campaign.game, list(map(figure, team)), counted, plan.enemy),
        tone=style.tone,
        struck=frozenset(style.struck),
        leader=leader.name if leader else "",
        offered=(*islice(_values_in(_drafts_of(mission)), OWN_DRAFTS), *_values_in(written)),
        shelved=tuple(map(codename_in, shelved.values_list("title", flat=True))),
    )
    return with_the_past(circumstances, campaign, others.exclude(started=None))


def _drafts_of(mission: Mission) -> Iterator[Any]:
    """The newest first. The log has them all, even those that were undone, so none is stored."""
    yield mission.facts
    changes = Change.objects.to(mission.campaign_id, [mission.key], "facts")
    drafted = changes.filter(entry__event=DRAFTED).reverse()
    yield from drafted.values_list("after", flat=True)[:OWN_DRAFTS]


def _values_in(stored: Iterable[Any]) -> Iterator[Mapping[str, Any]]:
    seen = []
    for each in stored:
        if (values := Stored.read(each or {}).values) and values not in seen:
            seen.append(values)
            yield values
