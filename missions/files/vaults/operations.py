"""Starting an import of notes, going ahead with it, and the job that does each half."""

from collections.abc import Collection

from campaign.jobs import queue
from campaign.keys import SECOND, now
from campaign.log.write import Write, writing
from campaign.models import Job
from missions.files.vaults.filing import file_some
from missions.files.vaults.reading import move_to, read_some
from missions.models import ImportedFile, NotesImport
from rules.refusal import Refusal

Stage = NotesImport.Stage

IMPORT_NOTES = "import notes"
STALE = 3600 * SECOND  # an upload that is still arriving by then was cut off by a crash


def start(write: Write, batch: NotesImport, *, as_job: bool = True) -> None:
    """It takes the place of the campaign's last import, whose dossiers and undo stay."""
    others = NotesImport.objects.filter(campaign=write.campaign).exclude(pk=batch.pk)
    if others.filter(stage=Stage.FILING, job__state=Job.State.WAITING):
        raise Refusal("Other notes are being imported. Wait for them, or undo that import.")
    for other in others.exclude(stage=Stage.ARRIVING, stamp__gt=now() - STALE):
        discard(write, other)
    _begin(write, batch, Stage.READING, as_job)


def go_ahead(
    write: Write, batch: NotesImport, overwrite: Collection[int] = (), *, as_job: bool = True
) -> None:
    """`overwrite` has the primary keys of the files that may replace what was done here."""
    if batch.stage != Stage.PREVIEWED:
        raise Refusal("Those notes are not waiting to be imported.")
    contested = batch.files.filter(outcome=ImportedFile.Outcome.CONTESTED)
    contested.filter(pk__in=overwrite).update(overwrites=True)
    draft = write.entry("notes.imported", batch.name, "is imported as dossiers")
    batch.entry = draft.entry.key
    _begin(write, batch, Stage.FILING, as_job)


def discard(write: Write, batch: NotesImport) -> None:
    if batch.job:
        queue.cancel(batch.job)
    write.touch(batch)
    batch.delete()


def _begin(write: Write, batch: NotesImport, stage: str, as_job: bool) -> None:
    batch.job = queue.enqueue(write, IMPORT_NOTES, batch.key) if as_job else None
    batch.save()
    move_to(write, batch, stage)


def work(job: Job) -> queue.Apply | queue.Unfinished:
    batch = NotesImport.objects.filter(job=job).select_related("campaign").first()
    return _step(batch) if batch else lambda write: None


def run(batch: NotesImport) -> None:
    """Does the job's work here and now, for a command, which may have no worker."""
    while batch.stage in (Stage.READING, Stage.FILING):
        step = _step(batch)
        with writing(batch.campaign) as write:
            if not NotesImport.objects.filter(pk=batch.pk).exists():
                raise Refusal("Another import has taken the place of this one.")
            (step.apply if isinstance(step, queue.Unfinished) else step)(write)


def _step(batch: NotesImport) -> queue.Apply | queue.Unfinished:
    return read_some(batch) if batch.stage == Stage.READING else file_some(batch)
