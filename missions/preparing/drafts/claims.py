"""Which parts of a written mission the GM has made their own, by hand or in play."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from django.db.models import Exists, OuterRef, Q

from campaign.log.values.kinds import Words
from campaign.models import Record
from campaign.reading.audiences import GM
from missions.models import (
    Attachment,
    Clock,
    Clue,
    Conclusion,
    Copy,
    Dossier,
    Force,
    Mission,
    Obstacle,
    Pin,
    Report,
    Scene,
    Showing,
)
from missions.models.reports import USUAL_GRADE
from missions.preparing.briefings.stored import MISSION, WRITTEN, Stored
from missions.preparing.drafts import cast_text
from missions.preparing.drafts.parts import holder_of

# By the first word of a part's name: its model, and the fields that the writer fills.
SORTS: dict[str, tuple[type[Record], tuple[str, ...]]] = {
    MISSION: (Mission, tuple(WRITTEN)),
    "scene": (Scene, (*Scene.searched, "position")),
    "conclusion": (Conclusion, ("name",)),
    "clock": (Clock, ("name", "segments", "note")),
    "obstacle": (Obstacle, ("text", "ways")),
    "fight": (Force, ("title", "troops")),
    "clue": (Clue, ("text", "scene", "leads_to", "conclusion")),
    "plan": (Attachment, ("picture", "caption")),
    "handout": (Attachment, ("picture", "caption")),
    "pin": (Pin, ("x", "y", "label")),
    "dossier": (Dossier, ("name", "gm_notes")),
}
READS: tuple[type[Record], ...] = (*dict(SORTS.values()), Report, Copy, Showing)
_REVEALED = ("title", "place", "deadline", "drop", "tape", "objective", "setback")


def sort_of(part: str) -> str:
    return part.partition("/")[0]


class Claims:
    def __init__(self, mission: Mission) -> None:
        self.mission, self.stored = mission, Stored.of(mission)
        keys = {each.key for each in self.stored.parts.values()} - {""}
        found = {each.key: each for each in _load(mission, keys)}
        self._loaded = dict(found)
        self.records: dict[str, Record] = {MISSION: mission}  # the writer's, by their part's name
        for part, written in self.stored.parts.items():
            if type(found.get(written.key)) is SORTS.get(sort_of(part), (None,))[0]:
                self.records[part] = found.pop(written.key)
        self.added = [each for each in found.values() if not removed(each)]  # the GM's

    def part_of(self, record: Record) -> str:
        """Blank for one of the GM's."""
        return next((part for part, each in self.records.items() if each == record), "")

    def changed(self, part: str) -> list[str]:
        """Its fields that no longer have what the writer put there."""
        record, written = self.records[part], self.stored.parts[part]
        return [
            name
            for name in SORTS[sort_of(part)][1]
            if not written.unchanged(name, holder_of(record, name).read(name))
        ]

    def edited(self, part: str) -> list[str]:
        """A scene that was only moved is as much the writer's as before."""
        return [name for name in self.changed(part) if name != "position"]

    def settled(self, part: str) -> tuple[str, ...]:
        """Its fields that must stay as they are, because the table has had them."""
        record = self.records[part]
        if isinstance(record, Mission):
            return () if record.audience == GM else _REVEALED
        holder = self.within(record)[:1] if isinstance(record, Attachment | Pin) else []
        shown = any(in_play(each) for each in holder if not isinstance(each, Scene))
        return SORTS[sort_of(part)][1] if shown or in_play(record) else ()

    def within(self, record: Record) -> list[Record]:
        """What it lies in, and then whatever it points to."""
        related: Iterable[Record | None] = ()
        match record:
            case Clue():
                related = (record.scene, record.leads_to, record.conclusion)
            case Obstacle() | Force():
                related = (record.scene,)
            case Attachment():
                related = (record.scene, record.report and record.report.clue)
            case Pin():
                related = (record.attachment,)
        return [self._loaded[each.key] for each in related if each and each.key in self._loaded]

    @cached_property
    def claimed(self) -> set[str]:
        """The parts that are edited, removed or in play, and all that those or the GM's rest on."""
        waiting, keys = list(self.added), set()
        for part, record in self.records.items():
            if removed(record) or self.edited(part) or self.settled(part):
                waiting.append(record)
        while waiting:
            if (record := waiting.pop()).key not in keys:
                keys.add(record.key)
                waiting += self.within(record)[: 1 if removed(record) else None]
        return {part for part, record in self.records.items() if record.key in keys}

    def words(self) -> Iterator[str]:
        """Every text of the mission that a reroll leaves alone."""
        yield from cast_text.theirs(self.mission.cast, self.stored)
        own = [(each, [*each.kinds, "text"]) for each in self.added]
        for part, record in self.records.items():
            if not (removed(record) or isinstance(record, Dossier)):
                own.append((record, [*self.edited(part), *self.settled(part)]))
        for record, names in own:
            for name in names:
                if isinstance((holder := holder_of(record, name)).kind_of(name), Words):
                    yield getattr(holder, name)


def removed(record: Record) -> bool:
    return record.archived or holder_of(record, "text").archived


def in_play(record: Record) -> bool:
    """Or readied for it in a way that other words would not suit, as a clue made false is."""
    match record:
        case Scene():
            return record.done
        case Force():
            return record.sent
        case Clock():
            return bool(record.filled or record.shown)
        case Attachment():
            return bool(vars(record).get("handed_out"))
        case Pin():
            return bool(record.link_id) or record.audience != GM
        case Clue(report=report):
            headed = report.title or report.source or report.about_id or report.grade != USUAL_GRADE
            return bool(vars(record).get("handed_out") or headed or report.false)
    return False


def _load(mission: Mission, keys: set[str]) -> Iterator[Record]:
    """The mission's records, with those of these keys that have been removed."""
    present = Q(archived=False) | Q(key__in=keys)
    own = present & Q(mission=mission)
    clues = Clue.objects.filter(own).annotate(handed_out=Clue.given())
    pictures = Attachment.objects.filter(
        present, Q(scene__mission=mission) | Q(report__clue__mission=mission)
    )
    shown = Showing.objects.filter(attachment=OuterRef("pk"), archived=False)
    queries = (
        Scene.objects.filter(own),
        Conclusion.objects.filter(own),
        Clock.objects.filter(own),
        Obstacle.objects.filter(own).select_related("scene"),
        Force.objects.filter(own).select_related("scene"),
        clues.select_related("report", "scene", "leads_to", "conclusion"),
        pictures.annotate(handed_out=Exists(shown))
        .select_related("scene", "report__clue")
        .prefetch_related("picture"),
        Pin.objects.filter(present, attachment__in=pictures).select_related("attachment"),
        Dossier.objects.filter(campaign=mission.campaign_id, key__in=keys, author=None),
    )
    for query in queries:
        for record in query:
            record.campaign = holder_of(record, "text").campaign = mission.campaign
            yield record
