"""The Scenes tab, and the changes that are made on a scene's card."""

from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.log.values import edits
from campaign.log.values.forms import TypingForm
from campaign.log.values.kinds import Markdown
from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find
from campaign.reading.pages import page
from campaign.web.forms import cleaned, posted
from campaign.web.submissions import form_dialog, submit
from missions.access import with_mission
from missions.models import Mission, Scene
from missions.preparing.scenes import operations
from missions.preparing.scenes.copying import copy_scene
from missions.preparing.scenes.forms import CopyForm, LinesForm, MoveForm
from missions.preparing.scenes.lines import scenes_in
from missions.preparing.scenes.projections import scenes_tab
from missions.preparing.shelf.projections import frame
from rules.refusal import Refusal


def _scene(seat: Seat, mission: Mission, key: str) -> Scene:
    found = find(Scene, seat, key)
    if found.mission_id != mission.pk:
        raise Http404
    found.mission = mission
    return found


@require_safe
@with_mission
def scenes(request: HttpRequest, seat: Seat, mission: Mission, scene: str = "") -> HttpResponse:
    chosen = _scene(seat, mission, scene).key if scene else ""
    context = frame(seat, mission) | scenes_tab(mission, chosen)
    return page(request, seat, "preparing/scenes/tab.html", context, reads=(Mission, Scene))


@require_POST
@with_mission
def add(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    """The page stays where it is, so that the next line can be typed at once."""
    typed = scenes_in(cleaned(LinesForm(request.POST))["name"])
    new = [Scene(name=name, notes=notes) for name, notes in typed]
    return submit(request, seat, lambda write: operations.add_scenes(write, mission, new))


@require_POST
@with_mission
def move(request: HttpRequest, seat: Seat, mission: Mission, scene: str) -> HttpResponse:
    found, data = _scene(seat, mission, scene), cleaned(MoveForm(request.POST))
    if not (key := data["after"] or data["before"]):
        raise Refusal(f"{found} can go no further that way.")
    beside, after = _scene(seat, mission, key), bool(data["after"])
    return submit(
        request, seat, lambda write: operations.move_scene(write, found, beside, after=after)
    )


@with_mission
def copy(request: HttpRequest, seat: Seat, mission: Mission, scene: str) -> HttpResponse:
    found, form = _scene(seat, mission, scene), CopyForm(seat, posted(request), mission)

    def apply(write: Write) -> str:
        return copy_scene(write, found, form.cleaned_data["mission"]).get_absolute_url()

    hint = "Its obstacles, clues, fights and pictures come too. Nobody has the copy’s clues yet."
    title = f"Copy {found}"
    return form_dialog(request, seat, form, apply, title=title, button="Copy it", hint=hint)


@require_POST
@with_mission
def remove(request: HttpRequest, seat: Seat, mission: Mission, scene: str) -> HttpResponse:
    found = _scene(seat, mission, scene)

    def apply(write: Write) -> str:
        edits.remove(write, found)
        return reverse("scenes", args=[seat.campaign.key, mission.key])

    return submit(request, seat, apply)


@require_POST
@with_mission
def names(
    request: HttpRequest, seat: Seat, mission: Mission, scene: str, field: str
) -> HttpResponse:
    """A box that saves itself, and answers as any other does. Its names are stored as links."""
    found, data = _scene(seat, mission, scene), cleaned(TypingForm(request.POST, Markdown("Names")))

    def apply(write: Write) -> HttpResponse | None:
        clash = operations.type_names(write, found, field, data["value"], data["base"])
        if clash is None:
            return None
        return JsonResponse(asdict(clash) | {"now": found.read(field)}, status=409)

    return submit(request, seat, apply)
