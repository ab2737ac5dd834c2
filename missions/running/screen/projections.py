"""The mission under way, loaded once for all the regions of the GM screen."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Job, Seat
from campaign.reading.cache import cached
from missions.models import Mission, Scene
from missions.preparing.briefings.projections import briefing, missions_of
from missions.running.scenes.projections import current_among

IN_PLAY = (Mission, Job, Scene)  # what a region reads if it calls `in_play`


@dataclass(frozen=True)
class InPlay:
    mission: Mission
    briefing: Any
    scenes: list[Scene]
    current: Scene | None


def in_play(gm: Seat) -> InPlay | None:
    campaign = gm.campaign

    def load() -> list[InPlay]:
        mission = missions_of(campaign).filter(key=campaign.state.mission).first()
        if mission is None:
            return []
        mission.campaign = campaign
        scenes = list(Scene.standing(mission).only("key", "name", "done", "mission"))
        return [InPlay(mission, briefing(mission, gm), scenes, current_among(scenes, mission))]

    if not campaign.state.mission:
        return None
    return next(iter(cached(("in play", gm.viewer, campaign.version_of(*IN_PLAY)), load)), None)
