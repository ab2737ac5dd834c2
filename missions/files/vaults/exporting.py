"""The files that one seat may see, as a vault for Obsidian. It is made from projections."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import basename, dirname, join, normpath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from campaign.models import Record, Seat
from campaign.texts.links import Links
from campaign.texts.markdown import rewrite
from campaign.texts.pictures.albums import Album
from missions.files.dossiers.links import target_of
from missions.files.dossiers.names import index_of
from missions.files.dossiers.spelling import identity
from missions.files.handouts.projections import shown_to
from missions.files.vaults.manifests import MANIFEST, Exported, ExportedPicture, Manifest
from missions.files.vaults.notes import Note, source_of, texts_in
from missions.files.vaults.packing import Package
from missions.models import Attachment, Dossier, Report
from missions.models.attachments import Holder, seen_on

AT_ONCE = 100  # texts in memory


@dataclass(frozen=True)
class Place:
    path: str
    folder: str
    name: str


@dataclass
class Packed:
    """A picture, or the pages of a PDF, as it is in the zip."""

    said: ExportedPicture
    digest: str
    pages: list[Attachment] = field(default_factory=list)
    embedded: bool = False


def export(seat: Seat, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        Exporter(seat, Package(archive, seat.campaign.name)).write()


class Exporter:
    def __init__(self, seat: Seat, package: Package) -> None:
        self.seat, self.package, self.manifest = seat, package, Manifest()
        self.places = dict(self._places())  # by the record's key
        self.namesakes = Counter(basename(each.path).casefold() for each in self.places.values())
        self.attached: set[int] = set()

    def _places(self) -> Iterator[tuple[str, Place]]:
        known = index_of(self.seat.campaign).known_to(self.seat)
        wanted = [(each.key, each.folder, each.signed) for each in known]
        reports = Report.objects.visible_to(self.seat).filter(Report.on_file())
        named = sorted(reports.order_by("stamp"), key=lambda each: each.name)
        wanted += [(each.key, "Reports", each.name) for each in named]
        taken = set()
        for key, folder, name in wanted:
            path = self.package.reserve(folder, name, ".md")
            if identity(folder, name) in taken:  # here they were different sorts, or in two folders
                name = basename(path).removesuffix(".md")
            taken.add(identity(folder, name))
            yield key, Place(path, folder, name)

    def write(self) -> None:
        for model in (Dossier, Report):
            records = model.objects.visible_to(self.seat).select_related("campaign")
            for each in records.prefetch_related("attachments", *model.seen_through).iterator(
                AT_ONCE
            ):
                if each.key in self.places and (view := each.view(self.seat)):
                    self._write_note(each, view)
        # Shown to this seat from a file that it may not know of.
        handouts = [each for each in shown_to(self.seat) if each.pk not in self.attached]
        if packed := self._pack(handouts, on_holder=False):
            path = self.package.reserve("", "Handouts", ".md")
            self.package.write(path, "\n\n".join(f"![[{each.said.path}]]" for each in packed))
        self.manifest.notes = dict(sorted(self.manifest.notes.items()))
        self.package.write(MANIFEST, self.manifest.model_dump_json(indent=1))

    def _write_note(self, holder: Holder, view: Any) -> None:
        place, packed = self.places[holder.key], self._pack(seen_on(holder, self.seat))
        text = self._relinked(holder, "text", view.text, packed)
        if isinstance(holder, Dossier):
            sort, gm_notes = (
                view.sort,
                self._relinked(holder, "gm_notes", view.gm_notes or "", packed),
            )
        else:
            sort, gm_notes, text = Dossier.Sort.NOTE, "", f"{text}\n\n{_provenance(view)}"
        source = source_of(text, gm_notes, [each.said for each in packed if not each.embedded])
        self.package.write(place.path, source)
        pictures = [each.said for each in packed]
        said = Exported(
            key=holder.key,
            name=place.name,
            folder=place.folder,
            sort=sort,
            pictures=pictures,
            digests={},
        )
        fields = {"name": place.name, "folder": place.folder} | texts_in(source, said)
        said.digests = Note(fields, {each.said.name: each.digest for each in packed}).digests
        self.manifest.notes[place.path] = said

    def _pack(self, attachments: list[Attachment], *, on_holder: bool = True) -> list[Packed]:
        files = defaultdict(list)
        for each in attachments:
            files[each.holder, each.author_id, each.name].append(each)
            self.attached.add(each.pk)
        packed = []
        for pages in files.values():
            pages.sort(key=lambda each: each.page)
            first = pages[0].as_seen(self.seat, on_holder=on_holder)
            own_name = pages[0].name if first.kept else ""  # which may give a secret away
            pks = tuple(each.picture_id for each in pages)
            path, digest = self.package.picture(own_name or first.title, pks)
            listed = pages[0].listed or not first.kept
            said = ExportedPicture(
                path=path, name=own_name or basename(path), listed=listed, caption=first.caption
            )
            packed.append(Packed(said, digest, pages))
        return packed

    def _relinked(self, holder: Record, field_name: str, text: str, packed: list[Packed]) -> str:
        """A reader gets no more of a link than its page shows: its words, and where it leads."""
        seat, kept = self.seat, holder.kept_by(self.seat)
        files = {page: each for each in packed for page in each.pages}
        album, here = Album(files), self.places[holder.key].path

        def new_target(target: str, is_embed: bool) -> str | None:
            if pages := album.find(target):
                file = files[pages[0]]
                file.embedded |= is_embed
                page = f"#page={file.pages.index(pages[0]) + 1}" * (len(pages) < len(file.pages))
                return file.said.path + ("".join(target.partition("#")[1:]) if kept else page)
            listing = target_of(seat, target, holder.key, field_name)
            if not (listing and listing.key in self.places):
                return None if kept else ""
            path = self.places[listing.key].path
            if kept and self._leads_to(target, here, path):
                return None
            heading = Links(seat).follow(target, holder.key, field_name).heading if kept else ""
            return path.removesuffix(".md") + (heading and f"#{heading}")

        return rewrite(text, new_target, for_reader=not kept)

    def _leads_to(self, target: str, here: str, path: str) -> bool:
        """Whether Obsidian would follow a link, in the note at `here`, to that path."""
        written = target.partition("#")[0].casefold().removesuffix(".md") + ".md"
        path = path.casefold()
        if path in (written, normpath(join(dirname(here).casefold(), written))):
            return True
        return path.endswith(f"/{written}") and self.namesakes[basename(path)] == 1


def _provenance(report: Any) -> str:
    source = f"Source: {report.source}. " if report.source else ""
    return f"{source}Reliability {report.grade_label}.{' False.' if report.false else ''}"
