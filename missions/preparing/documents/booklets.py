"""A mission laid out for paper, for its GM. Scenes and clues are numbered, to be found quickly."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from campaign.models import Seat
from campaign.texts.links import LINK_TARGETS
from missions.files.handouts.projections import HANDOUTS
from missions.models import (
    Attachment,
    Clock,
    Clue,
    Conclusion,
    Dossier,
    Force,
    Mission,
    Obstacle,
    Pin,
)
from missions.preparing.cast.projections import Member, members_of
from missions.preparing.documents.contents import Contents
from missions.preparing.obstacles.ways import lines_of
from missions.preparing.planner.fights import line_of

BOOKLET_READS = (*HANDOUTS, Pin, Obstacle, Clue, Conclusion, Clock, Force, LINK_TARGETS)


@dataclass(frozen=True)
class NumberedClue:
    number: int
    report: Any
    found_in: str
    target: str


def booklet_of(seat: Seat, mission: Mission) -> dict[str, Any]:
    contents = Contents.of(mission)
    clues = {
        each.pk: NumberedClue(
            number,
            each.report.view(seat),
            each.scene.name if each.scene else "",
            each.target.name if each.target else "",
        )
        for number, each in enumerate(contents.all_clues, 1)
    }

    def parts(scene: int | None) -> dict[str, Any]:
        return {
            "clues": [clues[each.pk] for each in contents.clues[scene]],
            "fights": [line_of(each) for each in contents.fights[scene]],
            "obstacles": [
                (each.text_for("text", seat), lines_of(each.ways))
                for each in contents.obstacles[scene]
            ],
        }

    leading = defaultdict(list)
    for each in contents.all_clues:
        leading[each.target].append(clues[each.pk])
    targets = (*contents.scenes[1:], *contents.conclusions)
    return {
        "mission": mission.view(seat),
        "scenes": [{"scene": each.view(seat), **parts(each.pk)} for each in contents.scenes],
        "anywhere": parts(None),
        "leads": [(each.name, leading[each]) for each in targets if clues],
        "clocks": [(each.view(seat), range(each.segments)) for each in contents.clocks],
        "cast": list(_cast(seat, mission)),
        "fights": list(_fights(contents)),
        "opponents": list(_opponents(seat, contents)),
        "handouts": list(_handouts(seat, contents)),
    }


def _cast(seat: Seat, mission: Mission) -> Iterator[tuple[Member, Any]]:
    members = sorted(members_of(mission), key=lambda each: each.sort != Dossier.Sort.PERSON)
    dossiers = Dossier.objects.visible_to(seat).filter(key__in=[each.key for each in members])
    views = {each.key: each.view(seat) for each in dossiers.select_related("campaign")}
    return ((each, views.get(each.key)) for each in members)


def _fights(contents: Contents) -> Iterator[tuple[str, str]]:
    for pk, name in (*((each.pk, each.name) for each in contents.scenes), (None, "Anywhere")):
        yield from ((name, line_of(each)) for each in contents.fights[pk])


def _opponents(seat: Seat, contents: Contents) -> Iterator[Any]:
    yield from ()


def _handouts(seat: Seat, contents: Contents) -> Iterator[tuple[Any, list[Any]]]:
    """Each picture with its pins. They are listed under it, so that it can be cut out and shown."""
    reports = [each.report for each in contents.all_clues]
    held = Q(mission=contents.mission) | Q(scene__in=contents.scenes) | Q(report__in=reports)
    attached = Attachment.objects.filter(held, archived=False).select_related("picture")
    for each in attached.prefetch_related("pins").order_by("stamp"):
        pins = [pin for pin in each.pins.all() if not pin.archived]
        yield each.as_seen(seat, on_holder=True), [pin.view(seat) for pin in pins]
