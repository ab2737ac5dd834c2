from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import PHONE


def test_a_report_reaches_a_phone_and_is_passed_on(viewer, demo, jo, tmp_path):
    gm = viewer(PHONE).take_seat(demo.gm)
    gm.open(urljoin(gm.page.url, "../reports/")).tap("New report")
    gm.type("Title", "The river road")
    gm.type("Report", "The bridge is watched by ||NIGHTJAR||.")
    gm.tap("More")
    Image.new("RGB", (8, 8)).save(tmp_path / "map.png")
    gm.dialog.get_by_label("Picture").set_input_files(tmp_path / "map.png")
    gm.type("Subject", "Nobody")
    gm.taps_to("Jo", "File the report")
    gm.sees("No dossier is called", gm.dialog)
    gm.type("Subject", "Pavel")
    gm.tap("File the report")

    slips = jo.page.locator("#slips")
    jo.sees("The river road", slips)
    jo.tap("Gear")
    jo.tap("Report received", slips)
    jo.sees("The bridge is watched by")
    expect(jo.page.get_by_alt_text("The river road")).to_be_visible()
    assert "NIGHTJAR" not in jo.page.content()
    expect(slips).not_to_contain_text("river road")
    assert faults_of(jo, phone=True) == []
    jo.taps_to("Pass on", "Tom", "Send a copy")
    gm.sees("from Jo", gm.page.locator(".who-knows > li").first)
    assert faults_of(gm, phone=True) == []


def test_a_withdrawn_report_leaves_an_open_log_and_comes_back_with_an_undo(gm, jo):
    screen = gm.page.url
    jo.open(urljoin(screen, "../log/"))
    gm.open(urljoin(screen, "../reports/")).tap("New report")
    gm.type("Title", "The river road")
    gm.type("Report", "The bridge is watched.")
    gm.taps_to("Jo", "File the report")
    jo.sees("received: The river road")

    gm.taps_to("The river road", "Withdraw")
    expect(jo.page.locator("body")).not_to_contain_text("river road")

    gm.open(screen).tap("Undo", gm.entry("is withdrawn"))
    jo.sees("received: The river road")
