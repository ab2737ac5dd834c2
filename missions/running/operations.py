"""A mission at the table: run, moved through its phases, put aside and resumed."""

from campaign.log.write import Draft, Write
from campaign.models.state import PHASES
from campaign.reading.audiences import TABLE
from characters.figures import load
from characters.standing.operations import refill
from characters.team import on_the_team
from missions.current import current_mission, under_way
from missions.models import Chase, Mission
from missions.preparing.drafts.keeping import keep
from missions.preparing.planner.plans import freeze_team
from missions.preparing.shelf.operations import prepare_mission
from rules.figures import Phase
from rules.refusal import Refusal


def start_mission(write: Write, *, generate: bool = True, scenes: bool = True) -> Mission:
    """Prepare a new mission and run it at once, for a GM with nothing on the shelf."""
    _refuse_a_second(write)
    mission = prepare_mission(write, generate=generate, scenes=scenes)
    run_mission(write, mission)
    return mission


def run_mission(write: Write, mission: Mission) -> None:
    """Bring a prepared mission to the table, or resume one that was put aside."""
    mission.refresh_from_db()
    mission.campaign = write.campaign
    if mission.running:
        return
    if mission.ended is not None:
        raise Refusal(f"{mission.name} is closed.")
    _refuse_a_second(write)
    if mission.started is None:
        _begin(write, mission)
    else:
        _resume(write, mission)


def put_aside(write: Write) -> None:
    mission, state = under_way(write.campaign), write.campaign.state
    if state.round:
        raise Refusal("A fight is under way. End it first.")
    if Chase.under_way(write.campaign).exists():
        raise Refusal("A chase is under way. End it first.")
    draft = _tell(write, mission, "mission.put_aside", "is put aside").untold()
    # The phase can be set by hand, even to "Between missions".
    phase = Phase.TAPE.value if state.phase == Phase.NO_MISSION else state.phase
    draft.set(mission, "put_aside_in", phase)
    draft.set(state, "mission", "")
    draft.set(state, "phase", Phase.NO_MISSION.value)


def move_to(write: Write, phase: Phase) -> None:
    if phase not in under_way(write.campaign).phases:
        raise Refusal(f"This type of mission has no {PHASES[phase]}.")
    if write.campaign.state.phase != phase:
        draft = write.entry("phase.started", PHASES[phase], "begins", audience=TABLE)
        draft.untold().set(write.campaign.state, "phase", phase.value)


def _begin(write: Write, mission: Mission) -> None:
    state = write.campaign.state
    draft = write.entry(
        "mission.started", "A new mission", "begins", about=[mission.key], audience=TABLE
    )
    untold = draft.untold()
    untold.set(state, "mission", mission.key)
    untold.set(state, "phase", Phase.TAPE.value)
    untold.set(mission, "started", draft.entry.stamp)
    untold.set(mission, "team", " ".join(_team(write, mission)))
    refill(draft)
    freeze_team(draft, mission)
    keep(draft, mission)


def _resume(write: Write, mission: Mission) -> None:
    """Nothing is refilled, as it is the same mission."""
    state = write.campaign.state
    draft = _tell(write, mission, "mission.resumed", "is resumed").untold()
    draft.set(state, "mission", mission.key)
    draft.set(state, "phase", mission.put_aside_in or Phase.TAPE.value)
    draft.set(mission, "put_aside_in", "")


def _tell(write: Write, mission: Mission, event: str, headline: str) -> Draft:
    named = mission.title and mission.audience == TABLE
    subject = mission.name if named else "A mission"
    return write.entry(event, subject, headline, about=[mission.key], audience=TABLE)


def _refuse_a_second(write: Write) -> None:
    if current_mission(write.campaign):
        raise Refusal("A mission is under way. End it or put it aside first.")


def _team(write: Write, mission: Mission) -> list[str]:
    """The agents whose players are here. If the GM chose a team ahead, those of them."""
    here = [c.key for c in load(write.campaign, archived=False) if on_the_team(c) and not c.away]
    return [key for key in here if key in mission.team.split()] or here
