"""The GM screen's own regions. Scenes, clocks, chases and fights bring theirs."""

from campaign.models import Seat
from campaign.models.state import PHASES
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from campaign.texts.renderer import Renderer
from missions.files.handouts.projections import HANDOUTS
from missions.models import Clue, Mission, TextLink
from missions.preparing.clues.projections import leads_held
from missions.running.screen.projections import IN_PLAY, in_play

TEXTS = (LINK_TARGETS, TextLink, *HANDOUTS)  # the links and pictures in a text


@region("running/screen/mission.html", reads=IN_PLAY)
@region("running/screen/stage.html", reads=IN_PLAY)
def mission(seat: Seat) -> Context:
    if (playing := in_play(seat)) is None:
        return {}
    return {
        "mission": playing.briefing,
        "phases": [(each.value, PHASES[each]) for each in playing.mission.phases],
        "scene": playing.current.key if playing.current else "",
        "played_out": bool(playing.scenes) and all(each.done for each in playing.scenes),
    }


@region("running/screen/setback.html", reads=(*IN_PLAY, *TEXTS))
@region("running/screen/obstacles.html", reads=(*IN_PLAY, *TEXTS))
def texts(seat: Seat) -> Context:
    playing = in_play(seat)
    return {"mission": playing and playing.briefing, "renderer": Renderer(seat)}


@region("running/screen/scenes.html", reads=(*IN_PLAY, Clue, *HANDOUTS))
def scenes(seat: Seat) -> Context:
    if (playing := in_play(seat)) is None:
        return {}
    held = _leads_to_scenes(playing.mission) if playing.scenes else {}
    rows = [
        {
            "key": each.key,
            "name": each.name,
            "done": each.done,
            "now": each == playing.current,
            "leads": held.get(each.key),
        }
        for each in playing.scenes
    ]
    return {"mission": playing.mission.key, "scenes": rows}


def _leads_to_scenes(mission: Mission) -> dict[str, int]:
    """A scene that no clue points to is left out: "no lead yet" would promise one."""
    held = leads_held(mission)
    pointed_to = Clue.standing(mission).values_list("leads_to__key", flat=True)
    return {key: held[key] for key in pointed_to if key}
