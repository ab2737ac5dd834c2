"""A floor plan, from the GM's laptop to a player's thumb."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.looks import faults_of

PLAN = "Plan of the records annex"


def canvas(viewer):
    return viewer.page.locator(".canvas").bounding_box()


def pinch(viewer, x, y, *gaps):
    """Two fingers, either side of a point, at each gap in turn."""
    touch = viewer.page.context.new_cdp_session(viewer.page)
    for step, gap in enumerate(gaps):
        points = [{"x": x + side * gap / 2, "y": y, "id": side + 1} for side in (-1, 1)]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_one_tap_puts_a_plan_on_a_phone_where_its_pins_stay_live_and_then_in_files(gm, jo):
    sheet = jo.page.url
    assert gm.taps_to("Show everyone") == 1
    expect(jo.page.get_by_role("heading", name=PLAN)).to_be_visible()
    jo.wait_until_live()
    assert "NIGHTJAR" not in jo.page.content()

    whole = canvas(jo)
    assert whole["width"] == pytest.approx(360, abs=1)
    pinch(jo, 120, whole["y"] + whole["height"] / 2, 40, 100, 160)
    jo.page.wait_for_function("() => document.querySelector('.canvas').offsetWidth > 1430")
    zoomed = canvas(jo)
    assert (120 - zoomed["x"]) / zoomed["width"] == pytest.approx(1 / 3, abs=0.01)

    gm.tap(PLAN)
    gm.taps_to("3 pins", "Reveal Coal chute")
    jo.sees("2 pins")
    assert canvas(jo) == zoomed
    jo.taps_to("2 pins", "Coal chute")
    expect(jo.page.locator(".pins svg", has_text="Coal chute").locator("text")).to_be_in_viewport()
    assert faults_of(jo, phone=True) + faults_of(gm, phone=False) == []

    jo.tap("Close")
    expect(jo.page).to_have_url(sheet)
    jo.tap("Files")
    assert jo.taps_to(PLAN) == 1
    expect(jo.page.get_by_alt_text(PLAN)).to_be_visible()


def test_an_open_plan_is_undone_and_shown_again_and_one_tap_closes_several(gm, jo, tmp_path):
    sheet = jo.page.url
    gm.tap("Show everyone")
    expect(jo.page.get_by_role("heading", name=PLAN)).to_be_visible()
    gm.tap("Undo", gm.entry("is shown"))
    expect(jo.page.locator(".tabs")).to_have_css("height", "54px")
    jo.sees("That is not on file")
    gm.tap("Show everyone")
    expect(jo.page.locator(".canvas")).to_have_css("width", "360px")
    jo.page.wait_for_load_state()
    jo.wait_until_live()
    jo.tap("Zoom in")
    expect(jo.page.locator(".canvas")).to_have_css("width", "720px")

    Image.new("L", (40, 20)).save(tmp_path / "face.png")
    gm.taps_to("Files", "Pavel", "Add pictures")
    gm.dialog.get_by_label("Pictures or PDFs").set_input_files(tmp_path / "face.png")
    gm.taps_to("Add", "Show everyone")
    expect(jo.page.get_by_role("heading", name="Pavel")).to_be_visible()
    jo.page.wait_for_load_state()
    jo.tap("Close")
    expect(jo.page).to_have_url(sheet)


def test_a_large_plan_is_uploaded_read_at_full_size_and_pinned(gm, jo, tmp_path):
    Image.new("L", (4000, 2000), 200).save(tmp_path / "cellar.png")
    gm.taps_to("Files", "Pavel", "Add pictures")
    gm.dialog.get_by_label("Pictures or PDFs").set_input_files(tmp_path / "cellar.png")
    gm.tap("Add")
    expect(gm.page.get_by_alt_text("cellar.png").first).to_be_visible()

    jo.open(gm.page.url).page.locator(".photo a").tap()
    jo.wait_until_live()
    sharp = jo.page.locator(".whole")
    expect(sharp).to_have_js_property("naturalWidth", 0)  # not fetched until it is needed
    jo.taps_to(*["Zoom in"] * 5)
    expect(sharp).to_have_js_property("naturalWidth", 4000)
    assert canvas(jo)["width"] == pytest.approx(8000, abs=1)
    jo.page.keyboard.press("0")

    def tap_at(across):
        box = canvas(jo)
        jo.page.touchscreen.tap(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)
        expect(jo.page.locator("html[data-placing]")).to_have_count(0)

    jo.tap("Add a pin")
    tap_at(0.5)
    jo.type("Label", "Way in")
    jo.taps_to("Close", "Add a pin")  # the words wait for a better spot
    tap_at(0.25)
    expect(jo.dialog.get_by_label("Label")).to_have_value("Way in")
    jo.tap("Pin it")
    pin = jo.page.locator("[data-pin]")
    expect(pin).to_have_attribute("x", re.compile(r"^2[45]\."))
    pin.locator(".reach").tap(force=True)
    jo.taps_to("Edit Way in", "Move")
    tap_at(0.75)
    expect(pin).to_have_attribute("x", re.compile(r"^7[45]\."))


def test_a_printed_handout_has_its_pictures_loaded_and_none_that_is_held_back(gm, tmp_path):
    gm.taps_to("Files", "The records annex", "Add pictures")
    Image.new("L", (40, 20)).save(tmp_path / "tunnel.png")
    gm.dialog.get_by_label("Pictures or PDFs").set_input_files(tmp_path / "tunnel.png")
    gm.taps_to("Nobody", "Add")
    expect(gm.page.get_by_alt_text("tunnel.png")).to_be_visible()
    loaded = "[...document.querySelectorAll('main img')].every((each) => each.complete)"
    gm.page.evaluate(f"() => {{ print = () => (window.loaded = {loaded}) }}")
    gm.taps_to("Menu", "Print a handout")
    gm.page.wait_for_function("() => window.loaded")
    gm.page.emulate_media(media="print")
    expect(gm.page.get_by_alt_text(PLAN)).to_be_visible()
    expect(gm.page.get_by_alt_text("tunnel.png")).to_be_hidden()
    assert gm.main.inner_text().split("one way in.")[1].strip() == PLAN
