"""Changes that wait on the device until the server has answered them."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import Viewer

VERA = "Vera Lindqvist"


def lose_the_answer(route):
    route.fetch()
    route.abort()


def has_state(viewer, state):
    expect(viewer.page.locator("html")).to_have_attribute("data-save", state)


def test_a_tap_whose_answers_are_lost_waits_and_counts_once(gm, jo):
    jo.page.route("**/step/**", lose_the_answer, times=4)
    jo.open_points().tap("Deceit: one less")
    jo.sees("1 waiting: Deceit: one less", jo.tray)

    has_state(jo, "saved")
    jo.page.reload()
    jo.has("Deceit 6")


def test_taps_made_offline_outlive_their_tab_and_two_tabs_send_them_once(gm, jo):
    sheet, context = jo.page.url, jo.page.context
    context.set_offline(True)
    jo.open_points().taps_to(*["Deceit: one less"] * 3)
    jo.sees("3 waiting", jo.tray)
    jo.tap("3 waiting")
    assert faults_of(jo, phone=True) == []
    jo.close_tab()

    context.route("**/step/**", lambda route: route.abort())
    context.set_offline(False)
    tabs = [jo.open(sheet), Viewer(context).open(sheet)]
    for tab in tabs:
        tab.sees("3 waiting", tab.tray)
    context.unroute_all(behavior="wait")
    for tab in tabs:
        expect(tab.tray).not_to_contain_text("waiting", use_inner_text=True)
    gm.page.reload()
    gm.sees("Deceit 4", gm.row(VERA))


def test_gear_whose_answer_is_lost_for_an_hour_is_added_once(gm, jo):
    jo.page.clock.install()
    jo.taps_to("Gear", "Add")
    jo.page.route("**/gear/add/", lose_the_answer)
    jo.type("Item", "Skeleton key")
    jo.tap("Add")
    expect(jo.dialog).to_have_count(0)
    jo.sees("1 waiting: Gear for Vera", jo.tray)

    jo.page.clock.fast_forward("01:00:00")
    jo.page.unroute_all(behavior="wait")
    has_state(jo, "saved")
    expect(gm.log.get_by_text("takes Skeleton key")).to_have_count(1)


def test_a_change_that_is_refused_later_is_shown_with_its_words_until_dismissed(gm, jo):
    jo.taps_to("Gear", "Add")
    jo.page.context.set_offline(True)
    jo.type("Item", "Skeleton key")
    jo.tap("Add")
    expect(jo.dialog).to_have_count(0)
    gm.taps_to("Options", "Played by", "Nobody", within=gm.row(VERA))
    jo.page.context.set_offline(False)

    jo.sees("belongs to another seat", jo.tray)
    jo.page.reload()
    jo.sees("Skeleton key", jo.tray)
    has_state(jo, "failed")
    assert faults_of(jo, phone=True) == []
    jo.tap("Dismiss", jo.tray)
    expect(jo.tray.locator(".error")).to_have_count(0)


def test_dice_need_a_connection_and_are_never_thrown_long_after_the_tap(gm, jo):
    jo.page.clock.install()
    jo.tap("3 Intrusion")
    jo.page.context.set_offline(True)
    expect(jo.page.locator("html")).to_have_attribute("data-link", "offline")
    jo.tap("Roll Intrusion")
    jo.sees("needs a connection", jo.page.locator("#notice"))

    jo.page.context.set_offline(False)
    jo.wait_until_live()
    jo.page.route("**/do/roll/**", lambda route: route.abort())
    jo.tap("Roll Intrusion")
    jo.page.clock.fast_forward("10:00")
    jo.page.unroute_all(behavior="wait")
    jo.sees("it was not done", jo.page.locator("#notice"))
    gm.page.reload()
    expect(gm.log.get_by_text("Intrusion")).to_have_count(0)


def test_the_note_box_is_not_emptied_by_the_answer_to_the_note_before(gm):
    held, box = [], gm.page.get_by_label("A note for the log")
    gm.page.route("**/log/note/", lambda route: held.append(route), times=1)
    box.fill("The first")
    with gm.page.expect_request("**/log/note/"):
        box.press("Enter")
    box.press_sequentially("The second")
    held[0].continue_()

    gm.sees("The first", gm.log)
    gm.settle()
    expect(box).to_have_value("The second")


def test_a_photo_on_a_slow_line_shows_its_progress_and_arrives(jo):
    photo = BytesIO()
    Image.effect_noise((1100, 1000), 90).save(photo, "PNG")
    jo.taps_to("Options", "Portrait")
    line = jo.page.context.new_cdp_session(jo.page)
    speed = {"uploadThroughput": 10**6 // 8, "downloadThroughput": -1}
    line.send("Network.emulateNetworkConditions", {"offline": False, "latency": 0} | speed)
    file = {"name": "me.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    jo.dialog.locator("[type=file]").set_input_files(file)
    jo.dialog.get_by_role("button", name="Save").click()

    expect(jo.dialog.locator(".uploading")).to_contain_text(re.compile(r"Sending… [1-9]\d%"))
    expect(jo.dialog).to_have_count(0)
    jo.taps_to("Options", "Portrait", "Remove the portrait")
    jo.tap("Log")
    jo.sees("has no portrait", jo.log)


def test_a_second_of_the_same_item_can_wait_behind_the_first(gm, jo):
    jo.tap("Gear")
    jo.page.route("**/gear/add/", lambda r: r.abort() if r.request.post_data else r.continue_())
    for _ in range(2):
        jo.tap("Add")
        jo.type("Item", "Smoke pellet")
        jo.tap("Add")
        expect(jo.dialog).to_have_count(0)
    jo.page.unroute_all(behavior="wait")
    expect(gm.log.get_by_text("takes Smoke pellet")).to_have_count(2)


def test_an_opponent_is_added_hidden(gm, jo):
    gm.tap("Add", gm.page.locator("#fight"))
    gm.type("Name", "The mole")
    gm.tap("Add 1")
    gm.sees("Hidden", gm.row("The mole"))


def test_a_refusal_that_one_tab_has_shown_is_not_raised_again_by_another(jo):
    other = Viewer(jo.page.context).open(jo.page.url)
    jo.taps_to("Gear", "Add")
    jo.type("Item", "Far too long. " * 40)
    jo.page.route("**/gear/add/", lose_the_answer)
    other.page.route("**/gear/add/", lambda route: route.abort())
    with other.page.expect_request("**/gear/add/"):
        jo.dialog.get_by_role("button", name="Add").click()
    expect(jo.dialog).to_have_count(0)
    jo.page.unroute_all(behavior="wait")
    other.sees("Far too long", other.tray.get_by_role("alert"))
    jo.tap("Dismiss", jo.tray)
    expect(other.tray.locator(".error")).to_have_count(0)

    other.page.unroute_all(behavior="wait")
    other.open_points().tap("Deceit: one less")
    other.has("Deceit 6")
    expect(other.tray.locator(".error")).to_have_count(0)
