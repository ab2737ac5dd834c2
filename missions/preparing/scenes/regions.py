from campaign.models import Seat
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from campaign.texts.renderer import Renderer
from missions.files.handouts.projections import HANDOUTS, to_show
from missions.models import Attachment, Mission, Pin, Scene
from missions.preparing.scenes.lines import as_typed
from missions.preparing.scenes.people import people_of


@region("preparing/scenes/scene.html", reads=(Scene, Mission, LINK_TARGETS))
def scene_card(seat: Seat, scene: str, playing: bool = False) -> Context:
    found = Scene.objects.visible_to(seat).select_related("mission").filter(key=scene).first()
    if found is None:
        return {}
    return {
        "scene": found.view(seat),
        "mission": found.mission.key,
        "typed_place": as_typed(found.place, people=False),
        "typed_people": as_typed(found.people),
        "playing": playing,
        "drafted": bool(found.mission.facts) and found.mission.is_draft,
        **people_of(found, seat),
        "renderer": Renderer(seat),
    }


@region("preparing/scenes/pictures.html", reads=(*HANDOUTS, Pin))
def pictures(seat: Seat, record_type: str, key: str) -> Context:
    """Those of a scene, or a mission's own handouts."""
    held = Attachment.objects.visible_to(seat).filter(**{f"{record_type}__key": key})
    return {"key": key, "rows": to_show(held, seat)}
