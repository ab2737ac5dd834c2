"""Clues are typed, followed and given without leaving the page."""

from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import PHONE

SCENES = "The dead drop\nThe tram depot\nThe crossing"


def type_clue(gm, line):
    rows, box = gm.page.locator("#scene .clue"), gm.page.get_by_role("textbox", name="A new clue")
    before = rows.count()
    box.fill(line)
    box.press("Enter")
    expect(rows).to_have_count(before + 1)
    expect(box).to_have_value("")
    expect(box).to_be_focused()


def prepare(gm):
    gm.taps_to("Missions", "Blank")
    gm.page.wait_for_url("**/scenes/")
    gm.wait_until_live()
    gm.type("A new scene", SCENES)
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator("#scene-list .what")).to_have_count(3)
    type_clue(gm, "A tram driver’s cap -> tram depot")
    type_clue(gm, "A wet permit => Brandt is the mole")


def test_on_a_phone_a_clue_is_typed_and_moved_and_the_leads_follow(viewer, demo):
    gm = viewer(PHONE).take_seat(demo.gm)
    prepare(gm)
    leads, drawn = gm.page.locator("#leads"), gm.page.locator("#diagram")
    expect(drawn.get_by_label("The dead drop leads to The tram depot.")).to_be_visible()
    assert gm.page.locator("#scene").bounding_box()["y"] < drawn.bounding_box()["y"]
    gm.sees("No clue leads here", leads)
    assert faults_of(gm, phone=True) == []

    gm.tap("Edit the clue: A wet permit")
    gm.type("Points to", "the crossing")
    gm.dialog.get_by_label("Found in").select_option(label="The tram depot")
    assert faults_of(gm, phone=True) == []
    gm.tap("Save")

    expect(drawn.get_by_label("The tram depot leads to The crossing.")).to_be_visible()
    expect(gm.page.locator("#scene .clue")).to_have_count(1)

    gm.tap("The crossing", drawn)
    expect(gm.page.locator("#scene h2").first).to_have_text("The crossing")
    gm.wait_until_live()
    gm.page.get_by_role("textbox", name="A new clue").fill("- A stub -> depot\n- A photograph")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator("#scene .clue")).to_have_count(2)


def test_any_clue_is_given_in_two_taps_from_the_gm_screen(gm, jo):
    gm.taps_to("End fight", "End it")
    prepare(gm)
    gm.taps_to("Run it", "Put it aside and run")
    gm.page.wait_for_url("**/gm/")
    gm.wait_until_live()
    gm.page.evaluate("window.stayed = true")

    assert gm.taps_to("Give: A tram driver’s cap", "The team") == 2
    gm.sees("The team finds a tram driver’s cap", gm.log)
    gm.sees("The team has it")
    jo.sees("A tram driver’s cap", jo.page.locator("body"))

    gm.tap("The tram depot")
    expect(gm.page.locator("#scene .clue")).to_have_count(0)
    type_clue(gm, "Clay on a boot -> The crossing")
    gm.tap("All clues")
    assert faults_of(gm, phone=False) == []
    gm.tap("Vera", gm.dialog.get_by_role("form", name="Give: A wet permit"))
    gm.sees("Vera Lindqvist finds a wet permit", gm.log)
    assert gm.page.evaluate("window.stayed")

    jo.tap("Files")
    jo.sees("A wet permit")
    expect(jo.page.locator("body")).not_to_contain_text("Clay")
