"""Adding a mission's scenes, and putting them in order."""

from collections.abc import Sequence

from campaign import limits
from campaign.log.values.merging import Merged
from campaign.log.values.typing import edit_text
from campaign.log.write import Draft, Write
from missions.models import Mission, Scene
from missions.preparing.entries import preparing
from missions.preparing.scenes.lines import as_links, as_typed
from rules.refusal import Refusal

GAP = 1024  # between positions, so that a move changes one scene and its undo disturbs no other


def add_scene(write: Write, mission: Mission, name: str, **texts: str) -> Scene:
    """It goes last. `texts` are any of `read_aloud`, `notes`, `place` and `people`."""
    (scene,) = add_scenes(write, mission, [Scene(name=name, **texts)])
    return scene


def add_scenes(write: Write, mission: Mission, scenes: Sequence[Scene]) -> Sequence[Scene]:
    """Saves them in one entry, after those that the mission has."""
    put_last(mission, scenes)
    for scene in scenes:
        scene.name = " ".join(scene.name.split())
        scene.place, scene.people = as_links(scene.place, people=False), as_links(scene.people)
    if not (scenes and all(each.name for each in scenes)):
        raise Refusal("Give the scene a name.", "name")
    if len(scenes) == 1:
        draft = preparing(write, mission, "scene.added", scenes[0], "is a new scene")
    else:
        headline, keys = f"has {len(scenes)} new scenes", [each.key for each in scenes]
        draft = preparing(write, mission, "scene.added", mission.name, headline, keys)
    return [draft.create(each) for each in scenes]


def put_last(mission: Mission, scenes: Sequence[Scene]) -> None:
    """Gives scenes that are not yet saved their places in a mission."""
    earlier = list(Scene.standing(mission))
    if len(earlier) + len(scenes) > limits.SCENES:
        raise Refusal(f"A mission has at most {limits.SCENES} scenes.")
    last = earlier[-1].position if earlier else 0
    for place, scene in enumerate(scenes, 1):
        scene.mission, scene.position = mission, last + place * GAP


def type_names(write: Write, scene: Scene, field: str, text: str, base: str) -> Merged | None:
    """`edit_text` for its place or its people, whose box shows the names without brackets."""
    people, stored = field == "people", getattr(scene, field)
    unchanged = base == as_typed(stored, people=people)
    began = stored if unchanged else as_links(base, people=people)
    return edit_text(write, scene, field, as_links(text, people=people), began)


def move_scene(write: Write, scene: Scene, beside: Scene, *, after: bool) -> None:
    """It names its neighbour, so a repeat or an old page moves it no further than was meant."""
    if beside.mission_id != scene.mission_id or beside == scene:
        raise Refusal("A scene moves among the others of its mission.")
    headline = f"now comes {'after' if after else 'before'} {beside.name}"
    draft = preparing(write, scene.mission, "scene.moved", scene, headline)
    put_beside(draft, scene, beside, after=after)
    draft.discard_if_empty()


def put_beside(draft: Draft, scene: Scene, beside: Scene, *, after: bool) -> None:
    order = list(Scene.standing(scene.mission))
    others = [each for each in order if each != scene]
    place = others.index(beside) + after
    if order.index(scene) == place:
        return
    low = others[place - 1].position if place else others[0].position - 2 * GAP
    high = others[place].position if place < len(others) else low + 2 * GAP
    if high - low > 1:
        draft.set(scene, "position", (low + high) // 2)
        return
    for at, each in enumerate([*others[:place], scene, *others[place:]], 1):
        draft.set(each, "position", at * GAP)
