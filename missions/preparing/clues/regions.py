"""The parts of the preparing pages and the GM screen that show clues."""

from campaign.models import Seat
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from campaign.texts.renderer import Renderer
from characters.models import Character
from missions.files.dossiers.links import load_links
from missions.models import Attachment, Clue, Conclusion, Copy, Mission, Report, Scene, TextLink
from missions.preparing.clues.leads import destinations, diagram_of
from missions.preparing.clues.projections import loaded, rows_of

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
def leads(seat: Seat, mission: str, diagram: bool = True) -> Context:
    """Without its diagram it is for the GM screen, and so has no links to other pages either."""
    found = Mission.objects.visible_to(seat).filter(key=mission).first()
    if found is None or not seat.is_gm:
        return {}
    clues = rows_of(loaded(Clue.standing(found)), seat)
    scenes, conclusions = destinations(
        list(found.scenes.filter(archived=False)),
        list(found.conclusions.filter(archived=False)),
        clues,
    )
    trail = any(each.clues for each in scenes)
    return {
        "mission": mission,
        "scenes": [each for each in scenes if trail and (each.clues or not each.opening)],
        "conclusions": conclusions,
        "loose": [each for each in clues if not each.target],
        "played": found.started is not None,
        "linked": diagram,
        "diagram": diagram_of(scenes) if diagram else None,
    }
