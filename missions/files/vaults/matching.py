"""Which dossier each note of an import is, if it is on file already."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from posixpath import basename

from missions.files.dossiers.spelling import identity
from missions.files.vaults.manifests import Exported
from missions.files.vaults.notes import Note, place_of
from missions.models import Dossier, ImportedFile, NotesImport, Origin


@dataclass(frozen=True)
class Marks:
    """What a note or a dossier can be recognised by. A blank one matches nothing."""

    pk: int
    key: str
    path: str
    place: Hashable
    digest: str


def match(batch: NotesImport) -> dict[int, str]:
    """The dossier's key, by the primary key of the file. The surest signs are tried first."""
    notes, dossiers = _notes(batch), _dossiers(batch)
    found: dict[int, str] = {}

    def pair(
        sign: Callable[[Marks], Hashable], sure: Callable[[Marks, Marks], bool] | None = None
    ) -> None:
        taken = set(found.values())
        free = _unique((each for each in dossiers if each.key not in taken), sign)
        for mark, note in _unique((each for each in notes if each.pk not in found), sign).items():
            if mark in free and (not sure or sure(note, free[mark])):
                found[note.pk] = free[mark].key

    pair(lambda each: each.key)
    pair(lambda each: each.path)
    pair(lambda each: each.place)
    # In another vault, the same words under another name are only the same template.
    if not batch.loose and 2 * len(found) >= len(notes):
        pair(lambda each: each.digest)
    pair(lambda each: basename(each.path), None if batch.loose else _alike)
    return found


def _unique(all_marks: Iterable[Marks], sign: Callable[[Marks], Hashable]) -> dict[Hashable, Marks]:
    groups = defaultdict(list)
    for each in all_marks:
        groups[sign(each)].append(each)
    return {mark: group[0] for mark, group in groups.items() if mark and len(group) == 1}


def _alike(note: Marks, dossier: Marks) -> bool:
    """Whether they share half their lines, as a note does that was moved and then edited."""
    theirs = Note.of(ImportedFile.objects.get(pk=note.pk)).fields["text"]
    ours = Dossier.objects.values_list("text", flat=True).get(pk=dossier.pk)
    one, other = (set(filter(None, text.split("\n"))) for text in (theirs, ours))
    return 2 * len(one & other) >= max(len(one), len(other))


def _notes(batch: NotesImport) -> list[Marks]:
    marks = []
    rows = batch.files.filter(sort=ImportedFile.Sort.NOTE)
    for pk, path, digest, said in rows.values_list("pk", "path", "digest", "exported"):
        exported = Exported.model_validate(said) if said else None
        place = identity(**place_of(path, exported))
        marks.append(Marks(pk, exported.key if exported else "", path, place, digest))
    return marks


def _dossiers(batch: NotesImport) -> list[Marks]:
    """With those that were imported and then shredded, or they would come back unasked."""
    origins = Origin.objects.filter(campaign=batch.campaign, archived=False)
    rows = origins.values_list("dossier", "path", "digests")
    came = {pk: (path, digests.get("text", "")) for pk, path, digests in rows}
    columns = ("pk", "key", "folder", "name", "author", "archived")
    every = Dossier.objects.filter(campaign=batch.campaign).order_by("archived", "-stamp")
    marks, paths = [], set()
    for pk, key, folder, name, author, archived in every.values_list(*columns):
        path, digest = came.get(pk, ("", ""))
        path = "" if path in paths else path
        paths.add(path)
        if path or not archived:
            place = "" if author or archived else identity(folder, name)
            marks.append(Marks(pk, key, path, place, digest))
    return marks
