from playwright.sync_api import expect

from tests.browser.viewers import PHONE

# A headless browser has no voice, so this notes what it is asked to say.
LISTEN = "() => { window.heard = []; speechSynthesis.speak = (words) => heard.push(words.text) }"


def test_a_gm_shapes_a_briefing_by_phone_and_the_leader_plays_the_tape(viewer, demo, jo):
    gm = viewer(PHONE).take_seat(demo.gm)
    gm.taps_to("Missions", "Debrief", "End the mission")
    gm.page.wait_for_url("**/missions/*/")
    gm.taps_to("Missions", "Write only a briefing", "Lock and reroll", "People", "Lock Villain")
    expect(gm.page.get_by_label("Reroll Villain", exact=True)).to_be_disabled()
    villain, title = (gm.page.locator(f"#fact-{name} .what") for name in ("villain", "title"))
    kept, first = villain.text_content().split(",")[0], title.text_content()
    gm.tap("Reroll all")
    expect(title).not_to_have_text(first)
    expect(villain).to_contain_text(kept)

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


def test_a_gm_has_a_mission_written_shapes_it_keeps_it_and_runs_it(gm):
    page = gm.page
    gm.taps_to("Missions", "Debrief", "End the mission")
    page.wait_for_url("**/missions/*/")
    gm.taps_to("Missions", "Write me one")
    gm.sees("Keep it")

    page.get_by_role("link", name="Scenes", exact=True).click()
    page.locator("#scene-list li a").last.click()
    aloud = page.locator(".read-aloud")
    expect(page.get_by_label("Reroll Finale")).to_be_visible()
    first = aloud.text_content()
    gm.tap("Reroll Finale")
    expect(aloud).not_to_have_text(first)

    page.get_by_role("link", name="Cast", exact=True).click()
    villain = page.locator(".cast-member b").first
    expect(page.get_by_label("Reroll Villain", exact=True)).to_be_visible()
    first = villain.text_content()
    page.get_by_label("Reroll Villain", exact=True).click()
    expect(villain).not_to_have_text(first)
    gm.tap("Change Contact")
    gm.dialog.get_by_label("Name").fill("Oda Brill")
    gm.tap("Save")
    expect(page.get_by_label("Reroll Contact")).to_be_disabled()

    page.get_by_role("link", name="Briefing", exact=True).click()
    tape = page.locator("[data-tape]")
    gm.sees("Oda Brill", tape)
    gm.tap("Edit the briefing")
    page.get_by_label("Where", exact=True).fill("Ulan Bator")
    gm.sees("Ulan Bator", tape)
    gm.tap("Keep it")
    gm.sees("Its cast is on file")

    gm.tap("Run it")
    page.wait_for_url("**/gm/")
    gm.tap("Cast and notes")
    page.locator("#look").get_by_role("link", name="Oda Brill").click()
    gm.sees("Manner", page.locator("#look .secret"))
