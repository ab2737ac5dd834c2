"""A new agent finishes the demo's fight, with help from a second phone."""

from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.tables import join, link_on_screen
from tests.browser.viewers import LAPTOP, PHONE


def test_an_agent_is_made_on_a_phone_and_fights_to_the_end(viewer, shared_server):
    demo = shared_server.new_demo("subterfuge")
    gm, ada = viewer(LAPTOP).take_seat(demo.gm), viewer(PHONE).take_seat(demo.player)
    gm.tap("Seats")
    zoe = viewer(PHONE)
    join(zoe, link_on_screen(gm, shared_server), "Zoe")
    zoe.tap("Daredevil")
    zoe.type("Agent’s name", "Nico")
    zoe.tap("Take this agent")
    zoe.wait_until_live()
    gm.tap("GM screen")
    gm.wait_until_live()
    gm.taps_to("Options for Nico", "Join the fight")
    zoe.sees("2 actions left", zoe.vitals)

    zoe.taps_to("Pistol", "Thug 3")
    zoe.dialog.locator("[name=helper]").nth(1).check(force=True)
    zoe.type("Fill a blank slot", "Circus sharpshooter")
    zoe.with_real_dice("1 9", "Roll Submachine Guns")
    ada.sees("Will Cleo Valentine help Nico?", ada.questions)
    ada.type("How you help", "I drop a tray")
    ada.answer("Help")
    zoe.answer("1 9")
    zoe.sees("Nico shoots Thug 3 Thug 3 is hurt", zoe.last_roll)
    zoe.tap("Nico shoots Thug 3")
    zoe.sees("Cleo Valentine helps: I drop a tray", zoe.dialog)
    zoe.page.keyboard.press("Escape")
    zoe.sees("Circus sharpshooter Used up")
    ada.sees("1 action left", ada.vitals)
    gm.sees("Health 9 of 12", gm.row("Thug 3"))

    gm.taps_to("Attack", "Nico", "Attack", within=gm.row("Thug 3"))
    zoe.sees("Health 8 of 12", zoe.vitals)
    zoe.sees("4 damage, 8 Health left", zoe.last_roll)
    assert zoe.taps_to("Pistol", "Thug 1", "Roll Submachine Guns") == 3
    zoe.sees("0 actions left", zoe.vitals)

    gm.taps_to("End fight", "End it")
    zoe.sees("for ammo", zoe.questions)
    ada.sees("to regain 4 Health", ada.questions)
    expect(ada.questions).not_to_contain_text("ammo")
    zoe.answer("2")
    zoe.answer("3")
    zoe.sees("Ammo 0 of 1")
    zoe.sees("Health 12 of 12", zoe.vitals)
    assert zoe.taps_to("Subterfuge", "Roll Subterfuge") == 2
    zoe.sees("needed 3 or less", zoe.last_roll)

    gm.tap("GM Skills")
    assert faults_of(gm, phone=False) + faults_of(ada, phone=True) == []
    gm.tap("Cleo Valentine", gm.dialog.get_by_role("group", name="Click, Click"))
    gm.tap("Spend a token")
    ada.sees("Ammo 0 of 1")
    ada.answer("9")
    ada.open_points().taps_to("Spend XP", "+2 maximum Health")
    ada.tap("Buy it")
    ada.sees("Health 10 of 14", ada.vitals)
