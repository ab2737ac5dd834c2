"""Copying a scene with all that it holds, as it was before anyone played it."""

from campaign import limits
from campaign.log.write import Draft, Write
from missions.files.dossiers.linking import copy_links
from missions.files.handouts.operations import copy_pictures
from missions.models import Clue, Conclusion, Mission, Report, Scene
from missions.outlines import SCENE_TEXTS
from missions.preparing.entries import preparing
from missions.preparing.obstacles.operations import copy_obstacles
from missions.preparing.planner.fights import copy_fights
from missions.preparing.scenes.operations import put_beside, put_last
from rules.refusal import Refusal
from rules.words import fold


def copy_scene(write: Write, scene: Scene, mission: Mission) -> Scene:
    """One entry, so one undo. In its own mission the copy follows it; in another it goes last."""
    texts = {field: getattr(scene, field) for field in SCENE_TEXTS}
    copy = Scene(name=_free_name(scene.name, mission), **texts)
    put_last(mission, [copy])
    draft = preparing(write, mission, "scene.copied", copy, f"is copied from {scene.mission.name}")
    draft.create(copy)
    if mission == scene.mission:
        draft.entry.headline = f"is a copy of {scene.name}"
        put_beside(draft, copy, scene, after=True)
    copy_obstacles(draft, scene, copy)
    copy_fights(draft, scene, copy)
    copy_pictures(draft, scene, copy)
    obstacles = (each.obstacles.filter(archived=False) for each in (scene, copy))
    copies = {old.key: new.key for old, new in zip(*obstacles, strict=True)}
    copy_links(write, {scene.key: copy.key} | copies | _copy_clues(draft, scene, copy))
    return copy


def _free_name(wanted: str, mission: Mission) -> str:
    """A clue points to a scene by its name, so the copy needs one of its own."""
    taken = {fold(each.name) for each in Scene.standing(mission)}
    endings = ("", *(f" {number}" for number in range(2, len(taken) + 2)))
    names = (wanted[: limits.NAME - len(each)] + each for each in endings)
    return next(each for each in names if fold(each) not in taken)


def _copy_clues(draft: Draft, scene: Scene, copy: Scene) -> dict[str, str]:
    """Returns the key of each new report, by that of its original."""
    related = ("report", "leads_to", "conclusion")
    clues = list(Clue.standing(scene.mission).filter(scene=scene).select_related(*related))
    if clues and Clue.standing(copy.mission).count() + len(clues) > limits.CLUES:
        raise Refusal(f"A mission has at most {limits.CLUES} clues.")
    reports = {}
    for clue in clues:
        columns = ("title", "text", "source", "grade", "false", "about_id")
        report = draft.create(Report(**{each: getattr(clue.report, each) for each in columns}))
        target = _counterpart(draft, clue.target, copy.mission)
        points = {"leads_to" if isinstance(target, Scene) else "conclusion": target}
        draft.create(Clue(mission=copy.mission, scene=copy, report=report, **points))
        copy_pictures(draft, clue.report, report)
        reports[clue.report.key] = report.key
    return reports


def _counterpart(
    draft: Draft, target: Scene | Conclusion | None, mission: Mission
) -> Scene | Conclusion | None:
    """In another mission a clue points to the target's namesake. Conclusions are brought along."""
    if target is None or target.mission_id == mission.pk:
        return target
    conclusions = list(mission.conclusions.filter(archived=False))
    present: list[Scene | Conclusion] = [*Scene.standing(mission), *conclusions]
    if namesake := next((each for each in present if fold(each.name) == fold(target.name)), None):
        return namesake
    if isinstance(target, Scene):
        return None
    if len(conclusions) >= limits.CONCLUSIONS:
        raise Refusal(f"A mission has at most {limits.CONCLUSIONS} conclusions.")
    return draft.create(Conclusion(mission=mission, name=target.name))
