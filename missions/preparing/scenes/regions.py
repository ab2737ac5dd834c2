from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.models import Scene


@region("preparing/scenes/scene.html", reads=(Scene,))
def scene_card(seat: Seat, scene: str, playing: bool = False) -> Context:
    found = Scene.objects.visible_to(seat).filter(key=scene).first()
    return {"scene": found and found.view(seat), "playing": playing}
