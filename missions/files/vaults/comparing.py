"""What a note would change in its dossier, and which of that was also changed here."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator

from missions.files.vaults.notes import FIELDS, PICTURE, Note, digest
from missions.models import Attachment, Dossier, ImportedFile, NotesImport, Origin

LINES, LETTERS = 8, 200  # of what differs, that the GM is shown
EXPORT = "export"  # among an origin's digests, that of the export which its note began as
_CALLED = {
    "name": "its name",
    "folder": "its folder",
    "text": "its text",
    "gm_notes": "the GM’s part",
}


@dataclass(frozen=True)
class Comparison:
    note: Note
    dossier: Dossier
    origin: Origin | None
    here: dict[str, str]  # the digest of each part, as the dossier has it

    @property
    def _export(self) -> dict[str, str]:
        """The dossier as it was exported, if the note began as that."""
        exported = self.note.exported
        return exported.digests if exported and exported.key == self.dossier.key else {}

    @property
    def _lineage(self) -> dict[str, str]:
        return {EXPORT: digest(repr(sorted(self._export.items())))} if self._export else {}

    @property
    def _last(self) -> dict[str, str]:
        """The note as it was last imported, unless that was from another vault or export."""
        last = self.origin.digests if self.origin else {}
        return last if last.get(EXPORT) == self._lineage.get(EXPORT) else {}

    @property
    def digests(self) -> dict[str, str]:
        """What the next import compares with."""
        return self._last | self.note.digests | self._lineage

    @property
    def _earlier(self) -> list[dict[str, str]]:
        """The versions that both sides once had: as it was imported, and as it was exported."""
        place = {} if self.origin else {name: self.here[name] for name in ("name", "folder")}
        return [each for each in (self._last, self._export) if each] or [place]

    def _is_old(self, part: str, version: str) -> bool:
        return any(each.get(part, "") == version for each in self._earlier)

    @property
    def changed(self) -> list[str]:
        """The parts that are new in the note. Any other keeps what was done to it here."""
        return [
            part
            for part, version in self.note.digests.items()
            if version != self.here.get(part, "") and not self._is_old(part, version)
        ]

    @property
    def contested(self) -> list[str]:
        return [part for part in self.changed if not self._is_old(part, self.here.get(part, ""))]

    @property
    def needs_consent(self) -> bool:
        return self.dossier.archived or bool(self.contested)

    @property
    def version(self) -> str:
        """Consent is to overwriting this version, and no later one."""
        return digest(repr((self.dossier.archived, sorted(self.here.items()))))

    def contest(self) -> dict[str, Any]:
        parts = [_CALLED.get(each) or each.removeprefix(PICTURE) for each in self.contested]
        why = f"Changed both here and in the note: {', '.join(parts)}."
        if self.dossier.archived:
            why = "Its dossier was shredded here."
        elif not self.origin:
            why = "A dossier of this name was written here."
        fields = [each for each in self.contested if each in FIELDS]
        ours = [line for each in fields for line in self.dossier.read(each).split("\n")]
        theirs = [line for each in fields for line in self.note.fields[each].split("\n")]
        return {
            "version": self.version,
            "why": why,
            "here": _only(ours, theirs),
            "note": _only(theirs, ours),
        }


def _only(lines: list[str], others: list[str]) -> list[str]:
    common = set(others)
    own = [each for each in lines if each.strip() and each not in common]
    shown = [Truncator(each).chars(LETTERS) for each in own[:LINES]]
    return shown + ["…"] * (len(own) > LINES)


def compare(batch: NotesImport, file: ImportedFile, note: Note) -> Comparison | None:
    """None for a note that is not on file."""
    if not file.dossier:
        return None
    dossier = Dossier.objects.get(campaign=batch.campaign, key=file.dossier)
    origin = Origin.objects.filter(dossier=dossier, archived=False).last()
    attached = Attachment.objects.filter(dossier=dossier, author=None, archived=False)
    here = {name: digest(dossier.read(name)) for name in FIELDS}
    here |= {PICTURE + name: each for name, each in attached.values_list("name", "picture__digest")}
    if batch.loose:
        del note.fields["folder"]  # it came with none, which is no reason to move it
    return Comparison(note, dossier, origin, here)
