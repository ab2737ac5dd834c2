"""The parts of the preparing pages and the GM screen that show clues."""

from campaign.models import Seat
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from characters.models import Character
from missions.models import Attachment, Clue, Conclusion, Copy, Mission, Report, Scene
from missions.preparing.clues.projections import loaded, rows_of

CLUES = (Clue, Conclusion, Scene, Mission, Report, Copy, Attachment, Character, LINK_TARGETS)


@region("preparing/clues/list.html", reads=CLUES)
def clues_in(seat: Seat, scene: str, playing: bool = False) -> Context:
    found = Scene.objects.visible_to(seat).select_related("mission").filter(key=scene).first()
    if found is None:
        return {"scene": scene}
    clues = rows_of(loaded(Clue.standing(found.mission).filter(scene=found)), seat)
    return {"scene": scene, "mission": found.mission.key, "clues": clues, "playing": playing}


@region("preparing/clues/leads.html", reads=CLUES)
def leads(seat: Seat, mission: str) -> Context:
    return {"mission": mission}
