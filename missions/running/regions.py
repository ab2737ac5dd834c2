"""The mission under way as one seat sees it, and the parts of pages that show it."""

from typing import Any

from campaign.models import Seat
from campaign.models.state import PHASES
from missions.models.missions import MISSION_PHASES
from missions.preparing.briefings.projections import briefing, missions_of
from rules.figures import Phase


def mission_context(seat: Seat) -> dict[str, Any]:
    state = seat.campaign.state
    mission = missions_of(seat.campaign).filter(key=state.mission).first()
    known, now = briefing(mission, seat), Phase(state.phase)
    # A missing phase would give away the type of a mission that is still a secret.
    phases = mission.phases if mission and known else MISSION_PHASES
    reached = MISSION_PHASES.index(now) if now in MISSION_PHASES else -1
    return {
        "mission": known,
        "under_way": now != Phase.NO_MISSION,
        "phases": [
            {"value": phase, "label": PHASES[phase], "now": phase == now, "done": place < reached}
            for place, phase in enumerate(MISSION_PHASES)
            if phase in phases or phase == now
        ],
    }
