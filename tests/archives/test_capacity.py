"""An upload that would make a campaign too large for its archive is refused. Play never is."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import limits
from campaign.log.values.edits import set_value
from campaign.models import Picture
from campaign.texts.pictures.operations import store_drawing
from missions.demo.notes import import_notes
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier
from missions.files.handouts.operations import add_pictures
from missions.models import Dossier, ImportedFile, Mission
from tests.archives.files import archive_of, webp
from tests.support.pictures import prepared
from tests.support.vaults import zipped
from tests.support.visits import post

FULL = "MB of pictures, and this one has no room"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" viewBox="0 0 9 9"></svg>'


@pytest.fixture
def rusk(table, monkeypatch):
    """A dossier whose one picture fills its campaign."""
    dossier = do(table.gm, open_dossier, "person", "Rusk")
    do(table.gm, add_pictures, dossier, prepared("Rusk.png"))
    monkeypatch.setattr(limits, "CAMPAIGN_PICTURE_BYTES", len(Picture.objects.get().webp))
    return dossier


def test_a_full_campaign_fits_the_import_page_even_in_emoji():
    assert limits.CAMPAIGN_PICTURE_BYTES * 4 / 3 + limits.CAMPAIGN_TEXT * 4 < limits.ARCHIVE_BYTES


def test_no_way_in_takes_a_picture_past_the_capacity(table, rusk):
    for route, key in (("dossier_picture", rusk.key), ("portrait", table.vera.key)):
        picture = SimpleUploadedFile("a.webp", webp(9))
        answer = post(table.gm, route, key, picture=picture, listed="True")
        assert (answer.status_code, FULL in answer.text) == (422, True)

    mission = zipped({"Heron.md": "## The drop\n\n![[a.webp]]", "a.webp": webp(9)})
    answer = post(table.gm, "import_mission", file=SimpleUploadedFile("Heron.zip", mission))
    assert (FULL in answer.text, Mission.objects.exists()) == (True, False)

    import_notes(table.gm, {"Oda.md": "![[a.webp]]", "a.webp": webp(9)})
    assert FULL in ImportedFile.objects.get(path="a.webp").remark
    assert Dossier.objects.filter(name="Oda").exists()
    assert Picture.objects.count() == 1


def test_a_full_campaign_takes_a_picture_that_it_has_and_the_writers_drawings(table, rusk):
    do(table.gm, add_pictures, do(table.gm, open_dossier, "place", "Quay"), prepared("Rusk.png"))
    do(table.gm, store_drawing, SVG)
    assert Picture.objects.count() == 2


def test_texts_and_the_log_count_against_imports_and_never_against_play(table, monkeypatch):
    def send(route):
        return post(table.gm, route, file=SimpleUploadedFile("Oda.md", b"## A clerk")).text

    monkeypatch.setattr(limits, "CAMPAIGN_TEXT", len(archive_of(table.campaign)) + 150_000)
    assert "million characters" not in send("import_notes")
    for letter in "ab":
        do(table.jo, set_value, table.vera, "notes", letter * 50_000)
    assert "million characters" in send("import_notes")
    assert "million characters" in send("import_mission")
    do(table.jo, set_value, table.vera, "notes", "Play goes on.")
