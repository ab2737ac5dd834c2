"""From three bullet points to a scene on the GM screen, with no form on the way."""

from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import PHONE
from tests.support.pictures import png

BULLETS = "- The dead drop: it is watched\n- Café Moskau\n- The crossing"


def names(gm):
    return gm.page.locator("#scene-list .what")


def with_three_scenes(gm):
    gm.taps_to("Missions", "Blank")
    gm.page.wait_for_url("**/scenes/")
    gm.wait_until_live()
    gm.type("Operation", "Paper Curtain")
    gm.type("A new scene", BULLETS)
    gm.page.keyboard.press("Enter")
    gm.sees("Operation Paper Curtain", gm.page.locator(".mission-head"))
    expect(names(gm)).to_have_text(["The dead drop", "Café Moskau", "The crossing"])


def test_scenes_are_typed_ordered_and_written_by_keyboard_and_their_people_are_filed(gm):
    with_three_scenes(gm)
    keyboard, card = gm.page.keyboard, gm.page.locator("#scene")
    keyboard.type("The annex\n")
    expect(names(gm)).to_have_count(4)
    gm.page.get_by_label("Move down: The dead drop").focus()
    for place in (1, 2):
        keyboard.press("Enter")
        expect(names(gm).nth(place)).to_have_text("The dead drop")
        expect(gm.page.get_by_label("Move down: The dead drop")).to_be_focused()

    gm.tap("Café Moskau", gm.page.locator("#scene-list"))
    gm.tap("Edit", card)
    card.get_by_role("textbox", name="Read aloud").fill("Every table has a reserved sign.")
    people = card.get_by_role("textbox", name="People")
    for typed in ("Uschi, ", "Major Kessler"):
        people.press_sequentially(typed)
        expect(people).not_to_have_attribute("data-unsaved", "")
    expect(people).to_have_value("Uschi, Major Kessler")
    assert faults_of(gm, phone=False) == []
    card.get_by_text("Close", exact=True).click()
    expect(card.locator(".read-aloud")).to_have_text("Every table has a reserved sign.")
    expect(card.locator("dd a")).to_have_text(["Uschi", "Major Kessler"])

    gm.tap("Cast")
    gm.wait_until_live()
    uschi = gm.page.locator(".cast-member", has_text="Uschi")
    gm.tap("Open a dossier", uschi)
    expect(uschi.get_by_role("link")).to_have_text(["Uschi", "Café Moskau"])
    assert faults_of(gm, phone=False) == []


def test_on_a_phone_a_scene_is_moved_given_a_picture_copied_and_removed(viewer, demo):
    gm = viewer(PHONE).take_seat(demo.gm)
    with_three_scenes(gm)
    gm.tap("Move up: The crossing")
    expect(names(gm)).to_have_text(["The dead drop", "The crossing", "Café Moskau"])
    gm.tap("Add pictures")
    plan = {"name": "plan.png", "mimeType": "image/png", "buffer": png("tan", (400, 240))}
    gm.dialog.locator("[type=file]").set_input_files(plan)
    gm.tap("Add")
    gm.sees("Show everyone")
    gm.taps_to("Copy", "Copy it")
    expect(gm.page.locator("#scene h2").first).to_have_text("The dead drop 2")
    gm.sees("plan.png")
    assert faults_of(gm, phone=True) == []
    gm.tap("Remove", gm.page.locator("#scene"))
    expect(names(gm)).to_have_count(3)
