from playwright.sync_api import expect

from tests.browser.viewers import PHONE

# A headless browser has no voice, so this notes what it is asked to say.
LISTEN = "() => { window.heard = []; speechSynthesis.speak = (words) => heard.push(words.text) }"


def test_a_gm_shapes_a_briefing_by_phone_and_the_leader_plays_the_tape(viewer, demo, jo):
    gm = viewer(PHONE).take_seat(demo.gm)
    gm.taps_to("Missions", "Debrief", "End the mission")
    gm.page.wait_for_url("**/missions/*/")
    gm.taps_to("Missions", "Write me one", "Lock and reroll", "Lock Villain")
    expect(gm.page.get_by_label("Reroll Villain")).to_be_disabled()
    villain, title = (gm.page.locator(f"#fact-{name} .what") for name in ("villain", "title"))
    kept, first = villain.text_content(), title.text_content()
    gm.tap("Reroll all")
    expect(title).not_to_have_text(first)
    expect(villain).to_have_text(kept)

    gm.tap("Team")
    gm.dialog.get_by_role("radio", name="Vera Lindqvist").check()
    gm.tap("Send them")
    gm.sees("Vera Lindqvist", gm.page.locator("[data-tape]"))
    jo.tap("Mission")
    gm.tap("Run it")
    gm.page.wait_for_url("**/gm/")
    gm.taps_to("Missions", "To the leader alone")
    jo.sees("Eyes only")
    jo.page.evaluate(LISTEN)
    jo.tap("Play the Tape")
    heard = " ".join(jo.page.evaluate("heard"))
    assert heard.split() == gm.page.locator("[data-tape]").text_content().split()
    jo.tap("Stop the Tape")
    jo.sees("Play the Tape")
