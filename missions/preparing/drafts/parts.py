"""A draft taken apart into the records that it needs.

A part's name, such as "scene/finale", is the same in every draft that has a part for that purpose.
So a reroll can tell which record each belongs in.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaign.models import Campaign, Record
from missions import outlines
from missions.models import (
    Attachment,
    Clock,
    Clue,
    Conclusion,
    Force,
    Mission,
    Obstacle,
    Pin,
    Scene,
)
from missions.preparing.briefings.stored import MISSION, WRITTEN
from missions.preparing.planner.troops import read_force
from missions.preparing.scenes.operations import GAP
from missions.writer.drafts import Draft

SPAN = 7 * GAP  # from the opening to the finale, so neither moves past a scene of the GM's


@dataclass(frozen=True)
class Other:
    """Stands for the record of another part."""

    name: str


@dataclass(frozen=True)
class Drawing:
    """Stands for a stored picture."""

    svg: str


@dataclass(frozen=True)
class Part:
    model: type[Record]
    values: Mapping[str, object]  # that follow rerolls
    fixed: Mapping[str, object] = field(default_factory=dict)  # set only when it is made


Parts = Iterator[tuple[str, Part]]  # each with its name, after any that it refers to
_OF_THE_MISSION = {"mission": Other(MISSION)}


def parts_of(campaign: Campaign, draft: Draft, *, whole: bool, after: int) -> Parts:
    """Its scenes go `after` that position."""
    outline = draft.outline if whole else draft.briefing
    yield MISSION, Part(Mission, {name: getattr(outline, name) for name in WRITTEN})
    if not whole:
        return
    scenes, (conclusion,) = (
        dict(zip(draft.scenes, outline.scenes, strict=True)),
        outline.conclusions,
    )
    for place, (fact, scene) in enumerate(scenes.items()):
        values = {name: getattr(scene, name) for name in Scene.searched}
        values["position"] = after + GAP + place * SPAN // (len(scenes) - 1)
        yield f"scene/{fact}", Part(Scene, values, _OF_THE_MISSION)
    yield "conclusion", Part(Conclusion, {"name": conclusion}, _OF_THE_MISSION)
    (clock,) = outline.clocks
    values = {"name": clock.name, "segments": clock.segments, "note": clock.note}
    yield "clock", Part(Clock, values, _OF_THE_MISSION)

    targets = {scene.name: Other(f"scene/{fact}") for fact, scene in scenes.items()}
    for fact, scene in scenes.items():
        here = {"scene": Other(f"scene/{fact}")}
        for number, each in enumerate(scene.obstacles):
            values = {"text": each.text, "ways": "\n".join(each.ways)}
            yield f"obstacle/{fact}/{number}", Part(Obstacle, values, _OF_THE_MISSION | here)
        for line in scene.fights:
            force = read_force(campaign, line)
            values = {"title": force.title, "troops": force.troops}
            yield "fight", Part(Force, values, _OF_THE_MISSION | here)
        for picture in scene.pictures:
            yield from _picture("plan", draft, picture, here)
        for laid in draft.clues[fact]:
            name, target = f"clue/{laid.part}", laid.clue.leads_to
            values = {
                "text": laid.clue.text,
                "leads_to": targets.get(target),
                "conclusion": Other("conclusion") if target == conclusion else None,
            }
            yield name, Part(Clue, values | here, _OF_THE_MISSION)
            for picture in laid.clue.pictures:
                yield from _picture("handout", draft, picture, {"report": Other(name)})


def _picture(name: str, draft: Draft, picture: outlines.Picture, on: Mapping[str, Other]) -> Parts:
    values = {"picture": Drawing(draft.drawings[picture.name]), "caption": picture.caption}
    yield name, Part(Attachment, values, {**on, "name": picture.name, "listed": "report" in on})
    for number, pin in enumerate(picture.pins):
        spot = {"x": float(pin.x), "y": float(pin.y), "label": pin.label}
        yield f"pin/{number}", Part(Pin, spot, {"attachment": Other(name)})


def holder_of(record: Record, name: str) -> Record:
    """The record that has this field. A clue's words and pictures are its report's."""
    return record.report if isinstance(record, Clue) and name in ("text", "report") else record
