from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import PHONE


def test_a_report_and_an_order_reach_a_phone_and_the_report_is_passed_on(
    viewer, demo, jo, tmp_path
):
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

    slips = jo.page.locator("#arrivals")
    jo.sees("received: The river road", slips)
    jo.tap("Gear")
    jo.tap("Report received", slips)
    jo.sees("The bridge is watched by")
    expect(jo.page.get_by_alt_text("Handout: The river road")).to_be_visible()
    assert "NIGHTJAR" not in jo.page.content()
    assert "river road" not in slips.inner_text()
    assert faults_of(jo, phone=True) == []
    jo.taps_to("Pass on", "Tom", "Send a copy")
    gm.sees("from Jo", gm.page.locator(".who-knows > li").first)
    assert faults_of(gm, phone=True) == []

    gm.taps_to("Orders", "Jo", "Write to Jo")
    gm.type("Message", "Trust nobody.")
    gm.tap("Seal and send")
    jo.sees("Sealed envelope", slips)
    jo.tap("Sealed envelope", slips)
    assert "Trust nobody." not in jo.main.inner_text()
    jo.tap("Jo")
    jo.sees("Trust nobody.")
    assert faults_of(jo, phone=True) == []
