"""A mission leaves as a file, comes back in another game, and is printed."""

import pypdfium2

from missions.demo.adventures import adventure
from tests.browser.viewers import PHONE


def pages_of(pdf):
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    return [" ".join(each.split()) for each in texts]


def test_a_mission_is_downloaded_and_imported_by_phone_into_another_game(
    viewer, shared_server, gm, tmp_path
):
    gm.tap("Missions")
    with gm.page.expect_download() as saving:
        gm.tap("Download")
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    assert file.name == "Operation Glass Orchard.zip"

    other = viewer(PHONE).take_seat(shared_server.new_demo("rhand").gm)
    other.taps_to("Missions", "Import")
    other.dialog.locator("[name=file]").set_input_files(file)
    other.tap("Import it")
    other.sees("Bring Dr Sokol to Vienna")
    other.tap("Cast")
    other.sees("Emil Kadlec")


def test_the_booklet_prints_whole_on_a4_and_letter_with_its_handout_apart(gm):
    gm.taps_to("Missions", "Print")
    gm.sees("Clue list")
    outline = adventure("glass-orchard")
    for size in ("A4", "Letter"):
        *pages, handout = pages_of(gm.page.pdf(format=size))
        printed = " ".join(pages)
        for scene in outline.scenes:
            assert scene.read_aloud[-40:] in printed
            assert all(each.ways[-1] in printed for each in scene.obstacles)
        assert "Print the booklet" not in printed
        assert handout == "Handouts Plan of the Orlik clinic"
