"""The parts of the preparing pages and the GM screen that show clues."""

from campaign.models import Seat
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from campaign.texts.renderer import Renderer
from characters.models import Character
from missions.files.dossiers.links import load_links
from missions.models import Attachment, Clue, Conclusion, Copy, Mission, Report, Scene, TextLink
from missions.preparing.clues.leads import Destination, destinations, diagram_of
from missions.preparing.clues.projections import ClueRow, loaded, rows_of

CLUES = (Clue, Conclusion, Scene, Mission, Report, Copy, Attachment, Character)


@region("preparing/clues/list.html", reads=(*CLUES, LINK_TARGETS, TextLink))
def clues_in(seat: Seat, scene: str, playing: bool = False, mission: str = "") -> Context:
    """With no scene, it has the clues of `mission` that can turn up anywhere."""
    missions = Mission.objects.visible_to(seat)
    found = (missions.filter(scenes__key=scene) if scene else missions.filter(key=mission)).first()
    if found is None or not seat.is_gm:
        return {"scene": scene}
    clues = Clue.standing(found)
    own = clues.filter(scene__key=scene) if scene else clues.filter(scene=None)
    rows = rows_of(loaded(own), seat)
    load_links(seat, [each.report for each in rows if "[[" in each.text])
    return {
        "scene": scene,
        "mission": found.key,
        "clues": rows,
        "playing": playing,
        "giving": found.key == seat.campaign.state.mission,
        "renderer": Renderer(seat),
    }


@region("preparing/clues/leads.html", reads=CLUES)
def leads(seat: Seat, mission: str, linked: bool = True) -> Context:
    """On the GM screen it has no links to other pages."""
    found = Mission.objects.visible_to(seat).filter(key=mission).first()
    if found is None or not seat.is_gm:
        return {}
    scenes, conclusions, clues = _followed(found, seat)
    if linked and not (scenes or conclusions or clues):
        return {}
    trail = any(each.clues for each in scenes)
    return {
        "mission": mission,
        "scenes": [each for each in scenes if trail and (each.clues or not each.opening)],
        "conclusions": conclusions,
        "loose": [each for each in clues if not each.target],
        "played": found.started is not None,
        "linked": linked,
    }


@region("preparing/clues/diagram.html", reads=CLUES)
def diagram(seat: Seat, mission: str, chosen: str) -> Context:
    found = Mission.objects.visible_to(seat).filter(key=mission).first()
    if found is None or not seat.is_gm:
        return {}
    scenes, _, _ = _followed(found, seat)
    return {"mission": mission, "chosen": chosen, "diagram": diagram_of(scenes)}


def _followed(
    mission: Mission, gm: Seat
) -> tuple[list[Destination], list[Destination], list[ClueRow]]:
    """Its scenes and its conclusions, with what leads to each; and all its clues."""
    clues = rows_of(loaded(Clue.standing(mission)), gm)
    scenes = list(mission.scenes.filter(archived=False))
    return *destinations(scenes, list(mission.conclusions.filter(archived=False)), clues), clues
