"""Vaults to import, and the steps of an import as a GM's browser takes them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.jobs import queue
from campaign.models import Job
from missions.models import Dossier, NotesImport
from tests.support.pictures import encoded
from tests.support.visits import get, post


def zipped(files, compression=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w", compression) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


def unzipped(response):
    with ZipFile(BytesIO(response.getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def drawn(colour="red", size=(40, 30), kind="PNG", pages=1):
    image = Image.new("RGB", size, colour)
    more = {"save_all": True, "append_images": [image] * (pages - 1)} if pages > 1 else {}
    return encoded(image, kind, **more)


def work(chunks=1000):
    """As a worker would, which gets each chunk's message with the lease of the last."""
    for _ in range(chunks):
        if job := Job.objects.filter(state=Job.State.WAITING).first():
            queue.run_job(job.pk, job.leased_until)
        else:
            return


def send(gm, content, name="Vault.zip", **fields):
    return post(gm, "import_notes", file=SimpleUploadedFile(name, content), **fields)


def preview(gm, files, name="Vault.zip"):
    answer = send(gm, files if isinstance(files, bytes) else zipped(files), name)
    assert "HX-Redirect" in answer, answer.text
    work()
    return NotesImport.objects.get(campaign=gm.campaign)


def go_ahead(gm, batch, overwrite=()):
    answer = post(gm, "file_notes", batch.key, overwrite=list(overwrite))
    assert answer.status_code == 200, answer.text
    work()
    batch.refresh_from_db()
    assert batch.stage == "done"
    return batch


def bring_in(gm, files, name="Vault.zip"):
    return go_ahead(gm, preview(gm, files, name))


def outcomes(batch):
    return dict(batch.files.values_list("path", "outcome"))


def on_file(seat):
    """By folder and name."""
    dossiers = Dossier.objects.visible_to(seat)
    return {"/".join(filter(None, (each.folder, each.name))): each for each in dossiers}


def exported(seat):
    return unzipped(get(seat, "export_notes"))
