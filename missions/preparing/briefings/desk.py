"""What the GM's page shows beside the dossier: the team, the tone, the facts and the passages."""

from typing import Any

from campaign.models import Campaign
from missions.current import current_mission, deployed
from missions.models import BriefingStyle
from missions.preparing.briefings.circumstances import leader_of
from missions.preparing.briefings.stored import WRITTEN, Stored, rewritten
from missions.writer.tone import TONES, subjects


def desk(campaign: Campaign) -> dict[str, Any]:
    style, mission = BriefingStyle.of(campaign), current_mission(campaign)
    shown: dict[str, Any] = {
        "tone": TONES[style.tone],
        "struck": [label for name, label in subjects().items() if name in style.struck],
    }
    if mission is None:
        return shown
    stored, team = Stored.of(mission), deployed(campaign, mission)
    leader = leader_of(mission, team)
    return shown | {
        "team": [each.name for each in team],
        "leader": leader.name if leader else "",
        "facts": [(fact, fact.name in mission.locked) for fact in stored.chosen],
        "rewritten": {name: WRITTEN[name] for name in rewritten(mission)},
    }
