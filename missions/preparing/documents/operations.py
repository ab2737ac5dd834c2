"""Putting a whole mission on the shelf. However much it brings, it is one entry and one undo."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from campaign.log.write import Draft, Write
from campaign.models import Picture, Record
from campaign.reading.audiences import GM, TABLE
from campaign.texts.markdown import links_in
from campaign.texts.pictures.albums import Album
from campaign.texts.pictures.operations import store
from missions import outlines
from missions.files.dossiers.spelling import exact, identity, plain_reading
from missions.files.handouts.operations import attach
from missions.files.handouts.pins import place_pin
from missions.models import Attachment, Conclusion, Dossier, Mission, Report, Scene
from missions.models.attachments import attached_to
from missions.outlines import MISSION_TEXTS, SCENE_TEXTS, Outline
from missions.preparing.clues.operations import add_clue, add_conclusion
from missions.preparing.documents.bounds import check_size, naming
from missions.preparing.documents.items import write_item
from missions.preparing.documents.reading import read
from missions.preparing.documents.unpacking import Parcel, pictures_of
from missions.preparing.obstacles.operations import add_obstacle
from missions.preparing.planner.fights import plan_fight
from missions.preparing.scenes.operations import add_scenes
from missions.preparing.shelf.operations import prepare_mission
from missions.running.clocks.operations import add_clock
from rules.words import counted

Pages = Callable[[str], list[Picture]]  # of the picture with that name; none if it is missing


@dataclass
class Shelved:
    mission: Mission
    missing: list[str] = field(default_factory=list)  # pictures that it names, and did not bring
    namesakes: list[str] = field(default_factory=list)  # of its cast, who were on file already


def shelve(write: Write, outline: Outline, pages: Pages = lambda name: []) -> Shelved:
    with _one_entry(write, outline) as (draft, mission):
        return _Filling(draft, mission, pages).fill(outline)


def shelve_parcel(write: Write, parcel: Parcel) -> Shelved:
    """Its cast arrives known only to the GM. A dossier that is here already is left alone."""
    stored = {path: [store(write, each) for each in file] for path, file in parcel.pages.items()}

    def pages(name: str) -> list[Picture]:
        return stored.get(parcel.paths.get(name, ""), [])

    with _one_entry(write, parcel.outline) as (draft, mission):
        namesakes = _file_cast(draft, parcel, stored)
        return replace(_Filling(draft, mission, pages).fill(parcel.outline), namesakes=namesakes)


def shelve_dossier(write: Write, dossier: Dossier) -> Shelved:
    """The dossier stays as it is. Its GM's part is never read as a briefing."""
    outline, attached = read(dossier.text, dossier.name), attached_to(dossier)
    album = Album(attached)
    outline = replace(outline, notes=_joined(outline.notes, dossier.gm_notes))
    parts = outline.picture_holders
    placed = {
        page for part in parts for each in pictures_of(part) for page in album.find(each.name)
    }
    others = {each.name: each.caption for each in attached if each.name and each not in placed}
    pictures = (*outline.pictures, *(outlines.Picture(*each) for each in others.items()))
    return shelve(
        write,
        replace(outline, pictures=pictures),
        lambda name: [each.picture for each in album.find(name)],
    )


@contextmanager
def _one_entry(write: Write, outline: Outline) -> Iterator[tuple[Draft, Mission]]:
    """Each part is added by its own operation, with its own checks. Their entries become one."""
    check_size(outline)
    earlier = len(write.drafts)
    mission = prepare_mission(write, outline.title)
    draft = write.drafts[earlier]
    draft.entry.headline += f", with {counted(len(outline.scenes), 'scene')}"
    yield draft.untold(), mission
    for later in write.drafts[earlier + 1 :]:
        draft.changes += later.changes
    del write.drafts[earlier + 1 :]
    draft.changes.sort(key=lambda change: change.stamp)
    for change in draft.changes:
        change.text = ""


def _file_cast(draft: Draft, parcel: Parcel, stored: dict[str, list[Picture]]) -> list[str]:
    """Returns the names that were on file already."""
    sorts = _sorts_in(parcel.outline)
    ours = Dossier.objects.filter(campaign=draft.write.campaign, author=None, archived=False)
    on_file, filed, namesakes = set(map(exact, ours.values_list("name", flat=True))), set(), []
    for note in parcel.cast:
        name, place = note.fields["name"], identity(note.fields["folder"], note.fields["name"])
        if exact(name) in on_file or place in filed:
            namesakes.append(name)
            continue
        filed.add(place)
        sort = note.sort if note.exported else sorts.get(exact(name), note.sort)
        dossier = draft.create(Dossier(sort=sort, audience=GM, **note.fields))
        for picture, path in note.pictures.items():
            attach(draft, dossier, picture, stored[path], **note.columns_of(picture))
    return namesakes


def _sorts_in(outline: Outline) -> dict[str, str]:
    """A note from elsewhere does not say what it is, but the way that it is linked may."""
    texts = [(Dossier.Sort.PERSON, outline.cast)]
    for scene in outline.scenes:
        texts += [(Dossier.Sort.PERSON, scene.people), (Dossier.Sort.PLACE, scene.place)]
    return {exact(plain_reading(e).name): sort for sort, text in texts for e in links_in(text)}


class _Filling:
    def __init__(self, draft: Draft, mission: Mission, pages: Pages) -> None:
        self.draft, self.write, self.mission, self.pages = draft, draft.write, mission, pages
        self.missing: dict[str, None] = {}
        self.scenes: dict[str, Scene] = {}
        self.conclusions: dict[str, Conclusion] = {}

    def fill(self, outline: Outline) -> Shelved:
        write, mission = self.write, self.mission
        texts = self._texts(outline, MISSION_TEXTS)
        for name in (*outlines.BRIEFING_LINES, "kind", "risk", "terrain"):
            texts[name] = getattr(outline, name)
        self._set(mission, texts)
        scenes = [Scene(name=each.name) for each in outline.scenes]
        if scenes:
            add_scenes(write, mission, scenes)
        self.scenes = {each.name: scene for each, scene in zip(outline.scenes, scenes, strict=True)}
        self.conclusions = {e: add_conclusion(write, mission, e) for e in outline.conclusions}
        for clock in outline.clocks:
            add_clock(write, clock.name, clock.segments, mission, clock.shown, clock.note)
        for each, scene in zip(outline.scenes, scenes, strict=True):
            self._set(scene, self._texts(each, SCENE_TEXTS))  # as written, with no links added
            with naming(each.name):
                for obstacle in each.obstacles:
                    add_obstacle(write, scene, obstacle.text, "\n".join(obstacle.ways))
                self._add_parts(each, scene)
        self._add_parts(outline, None)
        return Shelved(mission, list(self.missing))

    def _set(self, record: Record, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            if value:
                self.draft.set(record, name, value)

    def _texts(self, part: Outline | outlines.Scene, fields: tuple[str, ...]) -> dict[str, str]:
        """A picture that did not come leaves its name, caption and pins in the notes."""
        texts = {name: getattr(part, name) for name in fields}
        listed = [each for holder in (part, *part.clues) for each in holder.pictures]
        lost = (write_item("pictures", each) for each in listed if not self.pages(each.name))
        return texts | {"notes": _joined(part.notes, "\n".join(lost))}

    def _add_parts(self, part: Outline | outlines.Scene, scene: Scene | None) -> None:
        for clue in part.clues:
            self._add_clue(clue, scene)
        for line in part.fights:
            plan_fight(self.write, self.mission, line, scene=scene)
        self._add_pictures(part, scene or self.mission)

    def _add_clue(self, clue: outlines.Clue, scene: Scene | None) -> None:
        to_scene = self.scenes.get(clue.leads_to)
        conclusion = None if to_scene else self.conclusions.get(clue.leads_to)
        added = add_clue(
            self.write, self.mission, clue.text, scene, to_scene, conclusion, clue.false
        )
        self._set(added.report, {"title": clue.title, "source": clue.source, "grade": clue.grade})
        if self._add_pictures(clue, added.report):
            Attachment.hold_back(self.draft, added.report)

    def _add_pictures(
        self, part: Outline | outlines.Scene | outlines.Clue, holder: Mission | Scene | Report
    ) -> bool:
        pictures = pictures_of(part)
        for each in pictures:
            if not (pages := self.pages(each.name)):
                self.missing[each.name] = None
                continue
            attached = attach(self.draft, holder, each.name, pages, caption=each.caption)
            for pin in each.pins:
                page = next((one for one in attached if one.page == pin.page), attached[0])
                audience = TABLE if pin.shown else GM
                place_pin(self.write, page, pin.x, pin.y, pin.label, audience=audience)
        return bool(pictures)


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
