from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.web.submissions import submit
from missions.models import Scene
from missions.running.scenes import operations
from rules.refusal import Refusal


@require_POST
@gm_only
def go_to_scene(request: HttpRequest, seat: Seat, mission: str, scene: str) -> HttpResponse:
    found = _scene(seat, mission, scene)
    return submit(request, seat, lambda write: operations.go_to_scene(write, found))


@require_POST
@gm_only
def finish_scene(request: HttpRequest, seat: Seat, mission: str, scene: str) -> HttpResponse:
    """With `done=no` it takes the tick off again."""
    found = _scene(seat, mission, scene)
    reopening = request.POST.get("done") == "no"
    operation = operations.reopen_scene if reopening else operations.finish_scene
    return submit(request, seat, lambda write: operation(write, found))


def _scene(seat: Seat, mission: str, scene: str) -> Scene:
    scenes = Scene.objects.visible_to(seat).select_related("mission")
    found = scenes.filter(key=scene, mission__key=mission, mission__archived=False).first()
    if found is None:
        raise Refusal("That scene has been removed.")
    found.campaign = found.mission.campaign = seat.campaign
    return found
