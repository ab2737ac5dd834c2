"""The ways in which a page at the table could lose an edit, double one or go stale."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.tables import link_on_screen
from tests.browser.viewers import PHONE
from tests.faults.disks import full_disk, needs_prlimit

VERA = "Vera Lindqvist"


def wound_vera(gm, level="Deep"):
    gm.taps_to("Wounds", level, within=gm.row(VERA))


def notes_of(viewer):
    viewer.open_notes()
    viewer.wait_until_live()
    return viewer.page.get_by_label("Notes", exact=True)


def test_a_wound_leaves_typing_caret_and_focus_alone(gm, jo):
    notes = notes_of(jo)
    notes.fill("The key is the vase")
    notes.evaluate("field => field.setSelectionRange(11, 11)")
    wound_vera(gm)
    gm.taps_to("Options", "Played by", "Jo", within=gm.row(VERA))
    jo.sees("Wounds: Deep", jo.vitals)
    jo.page.keyboard.type("under ")

    expect(notes).to_be_focused()
    expect(notes).to_have_value("The key is under the vase")
    jo.tap("Sheet")  # at once, before the field has saved itself
    expect(jo.page.locator(".skills")).to_be_visible()
    expect(notes_of(jo)).to_have_value("The key is under the vase")


def test_an_update_closes_neither_a_dialog_nor_an_opened_list(gm, jo):
    jo.taps_to("Other skills", "Forgery")
    jo.type("What is forged", "A pass")
    wound_vera(gm)
    jo.sees("Wounds: Deep", jo.vitals)

    expect(jo.dialog.get_by_label("What is forged")).to_have_value("A pass")
    expect(jo.page.locator(".skills details")).to_have_attribute("open", "")


def test_an_update_leaves_a_form_on_a_page_of_its_own_alone(viewer, demo, gm):
    gm.open(urljoin(gm.page.url, "../reports/"))
    report = urljoin(gm.page.url, gm.main.locator("a.row").first.get_attribute("href"))
    gm.open(f"{report}amend/").wait_until_live()
    gm.type("Report", "Mine")
    gm.page.get_by_label("Title").focus()
    other = viewer(PHONE).take_seat(demo.gm).open(f"{report}amend/")
    other.type("Report", "Theirs")
    other.tap("Save")
    gm.page.evaluate("dispatchEvent(new Event('offline'))")
    gm.wait_until_live()
    expect(gm.page.locator("[name=text]")).to_have_value("Mine")


def test_a_double_tap_rolls_once_and_two_taps_on_a_minus_count_twice(gm, jo):
    jo.tap("3 Intrusion")
    jo.dialog.get_by_role("button", name="Roll Intrusion").dblclick()
    jo.sees("Intrusion", jo.last_roll)
    jo.open_points().page.get_by_role("button", name="Deceit: one less").dblclick()

    gm.sees("Deceit 5", gm.row(VERA))
    expect(gm.log.locator(".card", has_text="Intrusion")).to_have_count(1)


def test_an_outdated_token_costs_nothing(jo):
    notes = notes_of(jo)
    jo.page.context.clear_cookies(name="backchannel_csrf")
    notes.fill("Still here")
    expect(jo.page.locator(".outcome")).to_have_text("Saved")
    jo.page.reload()
    expect(notes).to_have_value("Still here")


def test_an_outdated_login_is_explained_and_the_draft_kept(jo):
    notes = notes_of(jo)
    jo.page.context.clear_cookies(name="backchannel_browser")
    notes.fill("Still here")
    jo.sees("ask the GM for a link to your seat", jo.page.locator(".outcome"))
    expect(notes).to_have_value("Still here")


@needs_prlimit
def test_a_full_disk_is_explained_and_the_draft_kept(jo, shared_server):
    notes = notes_of(jo)
    with full_disk(shared_server.webs[0]):
        notes.fill("Still here")
        expect(jo.tray).to_contain_text("cannot write to its disk")
    notes.press_sequentially(".")
    expect(jo.page.locator(".outcome")).to_have_text("Saved")
    expect(notes).to_have_value("Still here.")


def test_a_page_says_that_it_is_offline_then_catches_up_and_saves_unaided(gm, jo):
    notes = notes_of(jo)
    jo.page.context.set_offline(True)
    expect(jo.page.locator(".offline")).to_be_visible()
    wound_vera(gm)
    notes.fill("Written in the tunnel")
    jo.sees("Not saved yet", jo.page.locator(".outcome"))
    jo.sees("Wounds: Light", jo.vitals)

    jo.page.context.set_offline(False)
    jo.sees("Wounds: Deep", jo.vitals)
    expect(jo.page.locator(".offline")).to_be_hidden()
    expect(jo.page.locator(".outcome")).to_have_text("Saved")
    gm.tap(VERA, gm.row(VERA))
    gm.page.wait_for_url("**/characters/*/")
    gm.tap("Notes")
    expect(gm.page.get_by_label("Notes", exact=True)).to_have_value("Written in the tunnel")


def test_a_seat_removed_while_asleep_gets_nothing_on_waking(gm, jo):
    jo.page.context.set_offline(True)
    gm.taps_to("Seats", "Jo", "Remove the seat")
    jo.page.context.set_offline(False)
    jo.sees("this browser has no seat")
    assert VERA not in jo.page.content()


def test_an_answer_that_arrives_late_does_not_replace_a_newer_update(gm, jo):
    held = []
    jo.page.route("**/step/**", lambda route: held.append((route, route.fetch())), times=1)
    jo.open_points().page.get_by_role("button", name="Deceit: one less").click()
    gm.sees("Deceit 6", gm.row(VERA))
    gm.tap(f"Deceit of {VERA}: one less")
    jo.has("Deceit 5")

    route, response = held[0]
    route.fulfill(response=response)
    expect(jo.page.locator("html")).to_have_attribute("data-save", "saved")
    assert "Deceit 5" in jo.vitals.locator(".pools").text_content()


def test_joining_editing_and_rolling_by_keyboard_alone(gm, viewer, shared_server):
    gm.tap("Seats")
    ada = viewer(PHONE).open(link_on_screen(gm, shared_server))
    keys = ada.page.keyboard

    def press(name):
        for _ in range(60):
            keys.press("Tab")
            label = "(e = document.activeElement) => e.ariaLabel ?? e.innerText"
            if name in ada.page.evaluate(f"({label})()") and ada.page.locator(":focus").count():
                keys.press("Enter")
                return ada.settle()
        raise AssertionError(f"The Tab key never reached “{name}”")

    expect(ada.page.get_by_label("Your name")).to_be_focused()
    keys.type("Ada\n")
    ada.sees("Choose your agent")
    press("Technician")
    press("Take this agent")
    ada.has("Tech 7")
    press("Points")
    press("Tech: one less")
    ada.has("Tech 6")
    press("Electronics")
    press("Roll Electronics 5")

    ada.sees(re.compile("Ada (passes|fails) Electronics"), ada.page.locator("#announcer"))
    expect(ada.page.locator(":focus")).to_contain_text("Electronics")
