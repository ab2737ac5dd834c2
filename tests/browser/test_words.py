"""Whatever is typed is saved, merged, offered again or kept as a draft."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import LAPTOP

VERA = "Vera Lindqvist"
BASE = "Rusk drinks at the Slavia."


def is_saved(viewer):
    expect(viewer.page.locator("html")).to_have_attribute("data-save", "saved")


@pytest.fixture
def notes(gm, jo):
    """The GM's box and Jo's, both with the same sentence."""
    gm.taps_to(VERA, "Notes", within=gm.row(VERA))
    jo.open_notes()
    theirs, mine = (each.page.get_by_label("Notes", exact=True) for each in (gm, jo))
    mine.fill(BASE)
    expect(theirs).to_have_value(BASE)
    is_saved(jo)
    return theirs, mine


def test_a_focused_box_takes_updates_and_keeps_its_caret(jo, notes):
    theirs, mine = notes
    mine.evaluate("box => box.setSelectionRange(5, 5)")
    theirs.fill(f"Careful. {BASE}")
    expect(mine).to_have_value(f"Careful. {BASE}")
    jo.page.keyboard.type("still ")
    expect(theirs).to_have_value("Careful. Rusk still drinks at the Slavia.")


def test_a_sentence_typed_offline_outlives_its_tab_and_is_merged(gm, jo, notes):
    theirs, mine = notes
    log = jo.page.url.partition("characters/")[0] + "log/"
    jo.page.context.set_offline(True)
    mine.fill(f"{BASE} He limps.")
    jo.close_tab()
    theirs.fill(f"{BASE} He lies.")
    is_saved(gm)

    jo.page.context.set_offline(False)
    jo.open(log)
    expect(theirs).to_have_value(f"{BASE} He lies. He limps.")


@pytest.mark.parametrize(
    ("choice", "kept"),
    [("Save mine", "Louvre"), ("Use theirs", "Arco"), ("Keep both", "Arco Louvre")],
)
def test_an_overlap_offers_both_and_the_history_keeps_both(gm, jo, notes, choice, kept):
    theirs, mine = notes
    jo.page.context.set_offline(True)
    mine.fill("Rusk drinks at the Louvre.")
    theirs.fill("Rusk drinks at the Arco.")
    is_saved(gm)
    jo.page.context.set_offline(False)

    jo.sees("at the Arco.", jo.page.locator(".outcome"))
    expect(mine).to_have_value("Rusk drinks at the Louvre.")
    assert faults_of(jo, phone=True) == []
    jo.tap(choice)
    for box in notes:
        expect(box).to_have_value(f"Rusk drinks at the {kept}.")
    jo.tap("Earlier versions")
    for place in ("Louvre", "Arco"):
        expect(jo.dialog).to_contain_text(place)


def test_a_pause_in_an_items_description_closes_nothing(jo):
    jo.taps_to("Gear", "Ruger")
    name, box = jo.dialog.get_by_label("Name"), jo.dialog.get_by_label("Description")
    box.fill("It pulls")
    is_saved(jo)
    jo.page.keyboard.type(" to the left.")
    name.fill("Old ")
    is_saved(jo)
    jo.page.keyboard.type("faithful")
    jo.taps_to("Close", "Old faithful")
    expect(box).to_have_value("It pulls to the left.")


def test_a_clash_in_a_dialog_that_was_closed_is_offered_in_the_tray(gm, jo):
    gm.taps_to(VERA, "Gear", "Ruger", within=gm.row(VERA))
    jo.taps_to("Gear", "Ruger")
    jo.page.context.set_offline(True)
    jo.type("Name", "Old faithful")
    jo.tap("Close")
    gm.type("Name", "Exhibit A")
    is_saved(gm)
    jo.page.context.set_offline(False)

    jo.sees("Old faithful", jo.tray)
    jo.sees("Exhibit A", jo.tray)
    jo.tap("Save mine", jo.tray)
    expect(gm.dialog.get_by_label("Name")).to_have_value("Old faithful")


def test_the_debrief_keeps_its_draft_and_enter_ends_nothing(gm):
    gm.taps_to("Mission", "Debrief", "Failure")
    gm.type("Recap", "The bridge fell.")
    gm.type("Days of downtime", "30")
    gm.page.keyboard.press("Enter")
    gm.taps_to("Missions", "Debrief")

    expect(gm.page.get_by_label("Recap")).to_have_value("The bridge fell.")
    expect(gm.page.get_by_label("Days of downtime")).to_have_value("30")
    expect(gm.page.get_by_label("Failure")).to_be_checked()
    gm.tap("Discard it")
    gm.page.reload()
    expect(gm.page.get_by_label("Days of downtime")).to_have_value("7")


def test_a_draft_keeps_who_it_was_for_and_belongs_to_its_seat(gm, demo):
    screen = gm.page.url
    gm.page.get_by_label("Who sees the note").select_option("gm")
    gm.type("A note for the log", "Brandt is the mole")
    gm.close_tab()

    gm.take_seat(demo.player).tap("Log")
    expect(gm.page.get_by_label("A note for the log")).to_have_value("")
    gm.take_seat(demo.gm).open(screen)
    expect(gm.page.get_by_label("A note for the log")).to_have_value("Brandt is the mole")
    expect(gm.page.get_by_label("Who sees the note")).to_have_value("gm")


def test_a_dialogs_draft_lasts_until_it_is_sent(jo):
    jo.taps_to("Gear", "Add")
    jo.type("Item", "Skeleton key")
    jo.page.reload()
    jo.tap("Add")
    jo.sees("Your unsent draft is back", jo.dialog)
    jo.taps_to("Add", "Add")
    jo.sees("Skeleton key")
    expect(jo.dialog.get_by_label("Item")).to_have_value("")


def test_drafts_go_when_the_device_loses_its_seat(gm, jo):
    jo.tap("Log")
    jo.wait_until_live()
    jo.type("A note for the log", "I am the mole")
    kept = "() => JSON.stringify(localStorage)"
    assert "mole" in jo.page.evaluate(kept)
    gm.taps_to("Seats", "Jo", "Remove the seat")
    jo.sees("this browser has no seat")
    assert "mole" not in jo.page.evaluate(kept)


def test_use_theirs_shows_what_they_have_gone_on_to_write(gm, jo, notes):
    theirs, mine = notes
    jo.page.context.set_offline(True)
    mine.fill("Rusk drinks at the Louvre.")
    theirs.fill("Rusk drinks at the Arco.")
    is_saved(gm)
    jo.page.context.set_offline(False)
    jo.sees("at the Arco.", jo.page.locator(".outcome"))
    jo.wait_until_live()

    theirs.fill("Rusk drinks at the Arco. Alone.")
    gm.open_points().tap("Deceit: one less")
    jo.has("Deceit 6")  # so the text has come too
    jo.tap("Use theirs")
    expect(mine).to_have_value("Rusk drinks at the Arco. Alone.")


def test_a_page_from_a_proxy_is_not_taken_for_a_save(jo, notes):
    theirs, mine = notes
    portal = {"content_type": "text/html", "body": "<h1>Log in to the hotel’s Wi-Fi</h1>"}
    jo.page.route("**/text/**", lambda route: route.fulfill(**portal), times=2)
    mine.fill(f"{BASE} He limps.")
    expect(theirs).to_have_value(f"{BASE} He limps.")


def test_a_restored_draft_can_change_what_someone_changed_after_it(gm, viewer, demo):
    def open_table(who):
        who.taps_to("Rules", "Edit the house rules", "Cool")
        return who.dialog.locator("[type=number]")

    numbers = open_table(gm)
    first, second = (numbers.nth(place).input_value() for place in (0, 1))
    numbers.nth(0).fill(str(int(first) + 1))
    gm.tap("Close")
    other = viewer(LAPTOP).take_seat(demo.gm)
    open_table(other).nth(1).fill(str(int(second) + 1))
    other.tap("Save")

    open_table(gm).nth(1).fill(second)
    gm.tap("Save")
    expect(open_table(gm).nth(1)).to_have_value(second)
    expect(numbers.nth(0)).to_have_value(str(int(first) + 1))


def test_the_answer_to_a_question_outlives_a_reload_and_the_next_question(gm, jo):
    def ask(question):
        jo.open_points().tap(re.compile(r"Insight \d"))
        jo.type("Question for the GM", question)
        jo.tap("Spend 1 Insight")
        gm.sees(question, gm.questions)

    ask("Which door?")
    box = gm.questions.locator(".question", has_text="Which door?").get_by_label("Answer")
    box.fill("The laundry")
    gm.page.reload()
    box.press("End")
    gm.page.keyboard.type(" hatch.")
    ask("Who is inside?")
    expect(box).to_have_value("The laundry hatch.")
    expect(box).to_be_focused()


def test_the_planners_real_dice_are_never_a_draft(gm):
    gm.taps_to("Mission", "Opposition", "The planner", "Size a force")
    gm.type("Name", "The garrison")
    gm.type("Real dice?", "42")
    gm.taps_to("Close", "Size a force")
    expect(gm.dialog.get_by_label("Name")).to_have_value("The garrison")
    expect(gm.dialog.get_by_label("Real dice?")).to_have_value("")
