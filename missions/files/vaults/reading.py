"""The first half of an import: working out what it would do, for the preview."""

from collections.abc import Iterator
from posixpath import basename, splitext

from campaign import limits
from campaign.jobs import pace, queue
from campaign.log.write import Write
from campaign.reading.audiences import GM
from campaign.texts.hidden import cut, front_matter_fault
from missions.files.vaults.comparing import compare
from missions.files.vaults.embeds import VaultPictures
from missions.files.vaults.matching import match
from missions.files.vaults.notes import PICTURE, Note
from missions.models import Dossier, ImportedFile, NotesImport, Report

Sort, Outcome = ImportedFile.Sort, ImportedFile.Outcome

MOST_AT_ONCE = 100  # rows in one query
FINDINGS = ("outcome", "remark", "pictures", "brings", "contest")


def read_some(batch: NotesImport) -> queue.Apply | queue.Unfinished:
    """Findings are no part of the campaign and come out the same twice, so they need no lock."""
    notes = batch.files.filter(sort=Sort.NOTE)
    if not notes.exclude(outcome="").exists():
        matched = [ImportedFile(pk=pk, dossier=key) for pk, key in match(batch).items()]
        ImportedFile.objects.bulk_update(matched, ["dossier"], MOST_AT_ONCE)
    unread = list(notes.filter(outcome="")[:MOST_AT_ONCE])
    if not unread:
        _sort_pictures(batch)
        return lambda write: move_to(write, batch, NotesImport.Stage.PREVIEWED)
    album = VaultPictures(batch.files.filter(sort=Sort.PICTURE).values_list("path", "digest"))
    read = [_read(batch, file, album) for file in pace.in_time(unread)]
    ImportedFile.objects.bulk_update(read, FINDINGS)
    return queue.Unfinished(lambda write: write.touch(batch))


def move_to(write: Write, batch: NotesImport, stage: str) -> None:
    batch.stage = stage
    batch.save(update_fields=["stage"])
    write.touch(batch)


def _read(batch: NotesImport, file: ImportedFile, album: VaultPictures) -> ImportedFile:
    note = Note.of(file)
    if note.exported and Report.objects.filter(campaign=batch.campaign, key=note.exported.key):
        file.outcome, file.remark = Outcome.SKIPPED, "It is one of this campaign’s reports."
        return file
    pictures = album.pictures_of(note, file.path)
    file.pictures = note.pictures = {name: digest for name, digest in pictures.items() if digest}
    file.outcome, parts, held = Outcome.NEW, list(note.digests), {}
    if comparison := compare(batch, file, note):
        parts, held = comparison.changed, comparison.here
        file.outcome = Outcome.UPDATED if parts else Outcome.UNCHANGED
        if comparison.needs_consent:
            file.outcome, file.contest = Outcome.CONTESTED, comparison.contest()
    file.brings = [note.digests[part] for part in parts if part.startswith(PICTURE)]
    lost = [name for name, digest in pictures.items() if not digest and PICTURE + name not in held]
    remarks = _remarks(file, note, lost)
    if comparison and {"name", "folder"} & set(parts):
        was = "/".join(filter(None, (comparison.dossier.folder, comparison.dossier.name)))
        remarks.append(f"It was renamed or moved, and is on file as {was}.")
    if comparison and "text" in parts:
        remarks += _warnings(comparison.dossier, note.fields["text"])
    file.remark = " ".join(remarks)
    return file


def _warnings(dossier: Dossier, text: str) -> Iterator[str]:
    """A GM who writes elsewhere may forget what was revealed, or bring a second vault's Index."""
    if dossier.audience != GM and cut(dossier.text) != cut(text):
        yield "Players have its dossier, and what they read changes."
    lines = set(filter(None, dossier.text.split("\n")))
    if lines and lines.isdisjoint(text.split("\n")):
        yield "It shares no line with its dossier, whose whole text it replaces."


def _remarks(file: ImportedFile, note: Note, lost: list[str]) -> list[str]:
    remarks = []
    if front_matter_fault(note.fields["text"]):
        remarks.append("Its front matter is not valid YAML. It is kept, and hidden from players.")
    if len(splitext(basename(file.path))[0]) > limits.NAME:
        remarks.append(f"Its name is cut to {limits.NAME} characters.")
    if lost:
        remarks.append(f"It names a picture that did not come with it: {', '.join(lost[:10])}.")
    return remarks


def _sort_pictures(batch: NotesImport) -> None:
    named, wanted = set(), set()
    for pictures, brings in batch.files.filter(sort=Sort.NOTE).values_list("pictures", "brings"):
        named.update(pictures.values())
        wanted.update(brings)
    # One at a time, as it can take SQLite a while to rewrite a large row.
    for pk, digest in batch.files.filter(sort=Sort.PICTURE, outcome="").values_list("pk", "digest"):
        row = ImportedFile.objects.filter(pk=pk)
        if digest in wanted:
            row.update(outcome=Outcome.NEW)
        elif digest in named:
            row.update(outcome=Outcome.UNCHANGED, content=b"")
        else:
            row.update(outcome=Outcome.SKIPPED, remark="No note shows it.", content=b"")
