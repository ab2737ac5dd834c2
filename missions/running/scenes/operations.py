"""Moving through the scenes of the mission under way. Players learn of none of it."""

from campaign.log.write import Write
from missions.models import Scene
from missions.preparing.entries import preparing
from missions.running.scenes.projections import current_among
from rules.refusal import Refusal


def go_to_scene(write: Write, scene: Scene) -> None:
    """It stays out of the log: a GM glances at scenes, and "Undo last" is for what happened."""
    _require_running(write, scene)
    mission = scene.mission
    draft = write.entry("scene.entered", scene, "is the scene now", about=[scene.key], quiet=True)
    draft.untold().set(mission, "scene", scene.key)
    draft.discard_if_empty()


def finish_scene(write: Write, scene: Scene) -> None:
    """Ticks it off. If the GM is in it, the screen moves on to the next that is not done."""
    _require_running(write, scene)
    if scene.done:
        return
    mission = scene.mission
    scenes = list(Scene.standing(mission))
    draft = preparing(write, mission, "scene.finished", scene, "is done").untold()
    if current_among(scenes, mission) == scene:
        place = scenes.index(scene)
        ahead = (each for each in scenes[place + 1 :] + scenes[:place] if not each.done)
        draft.set(mission, "scene", next(ahead, scene).key)
    draft.set(scene, "done", True)


def reopen_scene(write: Write, scene: Scene) -> None:
    _require_running(write, scene)
    draft = preparing(write, scene.mission, "scene.reopened", scene, "is not done after all")
    draft.untold().set(scene, "done", False)
    draft.discard_if_empty()


def _require_running(write: Write, scene: Scene) -> None:
    if scene.mission.key != write.campaign.state.mission:
        raise Refusal("That scene is in a mission that is not under way.")
