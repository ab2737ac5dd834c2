"""An import as its GM sees it: what it will do, how far it has got, and what it did."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from missions.models import ImportedFile, NotesImport
from rules.words import counted

Sort, Outcome, Stage = ImportedFile.Sort, ImportedFile.Outcome, NotesImport.Stage


@dataclass(frozen=True)
class Group:
    heading: str
    paths: list[str]


@dataclass(frozen=True)
class Summary:
    outcomes: list[Group]  # of notes, and the pictures that come with them
    skipped: list[Group]  # by the reason
    remarks: list[tuple[str, str]]  # a path, and what to know of it
    changes_something: bool


def summary_of(batch: NotesImport) -> Summary:
    paths, skipped, remarks = defaultdict(list), defaultdict(list), []
    rows = batch.files.order_by("path").values_list("sort", "outcome", "path", "remark")
    for sort, outcome, path, remark in rows:
        paths[sort, outcome].append(path)
        if outcome == Outcome.SKIPPED:
            skipped[remark].append(path)
        elif remark:
            remarks.append((path, remark))
    headings = {
        (Sort.NOTE, Outcome.NEW): ("new dossier", "new dossiers"),
        (Sort.NOTE, Outcome.UPDATED): ("dossier updated", "dossiers updated"),
        (Sort.NOTE, Outcome.UNCHANGED): ("note unchanged", "notes unchanged"),
        (Sort.NOTE, Outcome.CONTESTED): (
            "note held back, as its dossier was changed here",
            "notes held back, as their dossiers were changed here",
        ),
        (Sort.PICTURE, Outcome.NEW): ("picture", "pictures"),
    }
    changing = (Outcome.NEW, Outcome.UPDATED, Outcome.CONTESTED)
    return Summary(
        [
            Group(counted(len(paths[key]), *words), paths[key])
            for key, words in headings.items()
            if paths[key]
        ],
        # The rarer a reason, the more it needs reading.
        [Group(why, each) for why, each in sorted(skipped.items(), key=lambda pair: len(pair[1]))],
        remarks,
        any(paths[Sort.NOTE, each] for each in changing),
    )


def progress_of(batch: NotesImport) -> dict[str, Any]:
    notes = batch.files.filter(sort=Sort.NOTE)
    if batch.stage == Stage.READING:
        return {
            "done": notes.exclude(outcome="").count(),
            "of": notes.count(),
            "what": "notes read",
        }
    due = notes.exclude(outcome=Outcome.SKIPPED) | batch.files.filter(outcome=Outcome.NEW)
    return {"done": due.filter(filed=True).count(), "of": due.count(), "what": "files imported"}
