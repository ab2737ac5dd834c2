from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import PHONE

VERA = "Vera Lindqvist"


def slip(viewer):
    return viewer.page.locator(".slip:visible")


def send(viewer, text):
    viewer.dialog.get_by_label("Message", exact=True).fill(text)
    return viewer.taps_to("Send")


def test_a_message_takes_two_taps_reading_it_one_and_a_reply_one_more(viewer, demo, gm, jo):
    tablet, pages = viewer(PHONE).take_seat(demo.player), (gm.page.url, jo.page.url)
    taps = gm.taps_to("Message Jo", within=gm.row(VERA))
    gm.page.keyboard.type("Trust nobody.")
    assert taps + gm.taps_to("Send") == 2

    expect(slip(jo)).to_contain_text("Sealed envelope")
    expect(tablet.page.locator("#unread-tab")).to_be_visible()
    assert "Trust nobody" not in jo.page.content()
    assert faults_of(jo, phone=True) == []
    assert jo.taps_to("Sealed envelope") == 1
    jo.sees("Trust nobody.", jo.dialog)
    expect(tablet.page.locator("#unread-tab")).to_be_hidden()
    expect(tablet.page.locator("#slips")).not_to_contain_text("Sealed envelope")
    assert faults_of(jo, phone=True) == []
    assert send(jo, "Not even you?") == 1

    expect(gm.row(VERA).locator(".unread")).to_have_text("1 unread")
    assert gm.taps_to("Sealed envelope") == 1
    gm.sees("Not even you?", gm.dialog)
    expect(gm.row(VERA).locator(".unread")).to_be_hidden()
    assert (gm.page.url, jo.page.url) == pages


def test_an_open_line_shows_what_comes_and_keeps_what_is_being_typed(gm, jo):
    jo.open(urljoin(gm.page.url, "../messages/"))
    gm.tap("Message Jo", gm.row(VERA))
    gm.page.keyboard.type("Half a")
    box = jo.page.get_by_label("Message", exact=True)
    box.fill("Are you there?")
    jo.tap("Send")
    expect(box).to_have_value("")
    box.fill("Hello")

    gm.sees("Are you there?", gm.dialog)
    expect(gm.row(VERA).locator(".unread")).to_be_hidden()
    gm.page.keyboard.type(" thought.")
    gm.tap("Send")
    jo.sees("Half a thought.")
    expect(jo.page.locator("#unread-tab")).to_be_hidden()
    expect(box).to_have_value("Hello")


def test_a_gm_who_views_as_a_player_reads_nothing_for_them(gm, jo):
    gm.tap("Message Jo", gm.row(VERA))
    send(gm, "Wait.")
    gm.taps_to("View as a player", "Jo", "Sealed envelope")
    gm.sees("Wait.", gm.dialog)
    expect(gm.tray.locator(".error")).to_have_count(0)
    expect(jo.page.reload() and slip(jo)).to_contain_text("Sealed envelope")


def test_slips_come_one_at_a_time_and_can_be_put_away_offline(gm, jo):
    gm.tap("Message Jo", gm.row(VERA))
    send(gm, "Wait.")
    expect(slip(jo)).to_have_count(1)
    expect(jo.last_roll).to_be_hidden()

    jo.page.context.set_offline(True)
    slip(jo).get_by_role("button").click()
    expect(slip(jo)).not_to_contain_text("Sealed envelope")
    jo.page.context.set_offline(False)
    expect(jo.page.locator("#slips")).not_to_contain_text("Sealed envelope")

    jo.taps_to("Gear")
    jo.page.locator("#more-slips summary").click()
    expect(slip(jo).nth(1)).to_be_visible()
    jo.tap("Put them all away")
    expect(jo.page.locator(".slip")).to_have_count(0)
    expect(jo.page.locator("#unread-tab")).to_be_visible()


def test_a_handout_waits_as_a_slip_with_its_picture_for_a_player_who_is_typing(gm, jo):
    jo.tap("Log")
    jo.wait_until_live()
    jo.type("A note for the log", "We go in by")
    gm.tap("Show everyone")
    expect(slip(jo)).to_contain_text("Handout")
    jo.page.wait_for_function("() => document.querySelector('.slip img').naturalWidth > 0")
    expect(jo.page.get_by_label("A note for the log")).to_be_focused()

    assert jo.taps_to("Handout") == 1
    jo.tap("Close")
    expect(jo.page.get_by_label("A note for the log")).to_have_value("We go in by")
    expect(slip(jo)).not_to_contain_text("Handout")
