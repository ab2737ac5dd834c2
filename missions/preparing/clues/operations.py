"""Writing clues and conclusions. `giving.py` hands them over."""

from collections.abc import Sequence
from typing import Any

from campaign import limits
from campaign.log.values.texts import check_text
from campaign.log.write import Draft, Write
from campaign.models import Change
from campaign.texts.hidden import MARK, has_open_bar
from campaign.texts.pictures.preparing import Prepared
from missions.files.handouts.operations import attach_uploads
from missions.files.reports.operations import amend
from missions.models import Clue, Conclusion, Mission, Report, Scene
from missions.preparing.clues.lines import bare, closest, read_clue, short_for
from missions.preparing.entries import preparing
from missions.preparing.obstacles.ways import lines_of
from rules.refusal import Refusal

Target = Scene | Conclusion


def add_clue(
    write: Write,
    mission: Mission,
    text: str,
    scene: Scene | None = None,
    leads_to: Scene | None = None,
    conclusion: Conclusion | None = None,
    false: bool = False,
) -> Clue:
    """With no `scene` it can turn up anywhere. It points to a scene, a conclusion or nothing."""
    if leads_to and conclusion:
        raise Refusal("A clue points to a scene or to a conclusion, not to both.")
    if Clue.standing(mission).count() >= limits.CLUES:
        raise Refusal(f"A mission can have at most {limits.CLUES} clues.")
    report = Report(text=_checked(text), false=false)
    clue = Clue(mission=mission, scene=scene, leads_to=leads_to, conclusion=conclusion)
    draft = preparing(write, mission, "clue.added", report.name, "is a new clue", [clue.key])
    clue.report = draft.create(report)
    return draft.create(clue)


def type_clues(write: Write, mission: Mission, scene: Scene | None, typed: str) -> None:
    """A pasted list is a clue for each line, so that no arrow ends up in what players read."""
    check_text(typed, limits.NOTE)
    for line in lines_of(typed) or [""]:
        type_clue(write, mission, scene, line)


def type_clue(write: Write, mission: Mission, scene: Scene | None, line: str) -> Clue:
    """From one line. A target that the mission lacks becomes a conclusion."""
    check_text(line, limits.CLUE + 2 * limits.NAME)
    targets = _targets(mission)
    read = read_clue(line, targets)
    _checked(read.text)
    scenes = [name for name, each in targets.items() if isinstance(each, Scene)]
    name = closest(read.target, targets) or short_for(read.target, scenes) or read.target
    target = target_named(write, mission, name)
    return add_clue(write, mission, read.text, scene, false=read.false, **_pointing_to(target))


def add_conclusion(write: Write, mission: Mission, name: str) -> Conclusion:
    """Returns the one that the mission already has by that name, if any."""
    if not (name := bare(name)):
        raise Refusal("Write the conclusion first.", "name")
    check_text(name, limits.NAME, "name")
    drawn = {each.name: each for each in mission.conclusions.filter(archived=False)}
    if same := closest(name, drawn):
        return drawn[same]
    if len(drawn) >= limits.CONCLUSIONS:
        raise Refusal(f"A mission can have at most {limits.CONCLUSIONS} conclusions.")
    conclusion = Conclusion(mission=mission, name=name)
    draft = preparing(write, mission, "conclusion.added", conclusion, "is a new conclusion")
    return draft.create(conclusion)


def rename_conclusion(write: Write, conclusion: Conclusion, name: str) -> None:
    """To the name of a scene or another conclusion, it mends a slip: its clues move there."""
    mission = conclusion.mission
    others = {known: each for known, each in _targets(mission).items() if each != conclusion}
    if same := closest(name, others):
        headline = f"is merged into {same}"
        draft = preparing(write, mission, "conclusion.merged", conclusion, headline)
        _merge(draft, conclusion, others[same])
    else:
        draft = preparing(write, mission, "conclusion.renamed", conclusion, "is reworded")
        draft.set(conclusion, "name", name)
        draft.discard_if_empty()


def target_named(write: Write, mission: Mission, name: str) -> Target | None:
    """The scene or conclusion of that name, or else a new conclusion."""
    if not bare(name):
        return None
    targets = _targets(mission)
    known = closest(name, targets)
    return targets[known] if known else add_conclusion(write, mission, name)


def edit_clue(
    write: Write, clue: Clue, values: dict[str, Any], picture: Sequence[Prepared] = ()
) -> None:
    """`values` has whichever changed of `text`, `false`, `scene` (a key) and `target` (a name)."""
    mission, report = clue.mission, clue.report
    words = {field: value for field, value in values.items() if field in report.kinds}
    if "text" in words:
        words["text"] = _checked(words["text"])
    amend(write, report, words)
    target = target_named(write, mission, values.get("target", ""))
    draft = preparing(write, mission, "clue.edited", clue, "is changed")
    if "scene" in values:
        draft.set(clue, "scene", values["scene"] or None)
    if "target" in values:
        _point(draft, clue, target)
    attach_uploads(draft, report, picture)
    draft.discard_if_empty()


def adopt_leads(write: Write, **_: object) -> None:
    """A clue is often typed before its scene. The scene then takes over from the conclusion."""
    for draft in write.drafts:
        made = [
            change.record_key
            for change in draft.changes
            if change.record_type == Scene.type_name and change.verb == Change.Verb.CREATE
        ]
        if made:
            for scene in Scene.objects.filter(campaign=write.campaign, key__in=made):
                _take_over(draft, scene)


def _take_over(draft: Draft, scene: Scene) -> None:
    drawn = Conclusion.objects.filter(mission=scene.mission_id, archived=False)
    for conclusion in drawn:
        if closest(conclusion.name, [scene.name]):
            _merge(draft, conclusion, scene)


def _merge(draft: Draft, conclusion: Conclusion, target: Target) -> None:
    for clue in conclusion.leads.all():
        _point(draft, clue, target)
    draft.untold().archive(conclusion)


def _point(draft: Draft, clue: Clue, target: Target | None) -> None:
    """Both are always logged, so that no order of undoing leaves a clue with two targets."""
    for field, record in _pointing_to(target).items():
        draft.set(clue, field, record and record.key, always=True)


def _targets(mission: Mission) -> dict[str, Target]:
    """By name. Of two with one name, a scene comes before a conclusion, and the first of them."""
    targets: dict[str, Target] = {}
    for parts in (mission.scenes, mission.conclusions):
        for each in parts.filter(archived=False):
            targets.setdefault(each.name, each)
    return targets


def _pointing_to(target: Target | None) -> dict[str, Any]:
    return {
        "leads_to": target if isinstance(target, Scene) else None,
        "conclusion": target if isinstance(target, Conclusion) else None,
    }


def _checked(text: str) -> str:
    if not (text := text.strip()):
        raise Refusal("Write what they find first.", "text")
    check_text(text, limits.CLUE, "text")
    if has_open_bar(text):
        raise Refusal(f"A passage opens with {MARK} and is never closed.", "text")
    return text
