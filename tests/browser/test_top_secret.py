"""An agent is made on a phone, joins the demo's brawl and finishes it."""

import re

from playwright.sync_api import expect

from tests.browser.viewers import LAPTOP, PHONE


def test_a_new_agent_floors_a_guard(shared_server, viewer):
    demo = shared_server.new_demo("top_secret")
    gm, kit = viewer(LAPTOP).take_seat(demo.gm), viewer(PHONE).take_seat(demo.player)
    kit.open(gm.page.locator("a", has_text="New agent").first.evaluate("link => link.href"))
    kit.tap("Prizefighter")
    kit.type("Agent’s name", "Vince")
    kit.tap("Take this agent")

    kit.taps_to(re.compile("^Knock Down"), "Guard 2")
    for outcome in ("Lucky Break", "79%", "11%", "Bad Break"):
        kit.sees(outcome, kit.dialog)
    kit.with_real_dice("40", "Roll Boxing")
    kit.sees("Vince knocks down Guard 2", kit.last_roll)
    kit.sees("Head, 4 bruises · Knocked out", kit.last_roll)
    assert "Luck" not in kit.vitals.inner_text()
    gm.sees("Luck", gm.row("Vince"))
    gm.sees("Taken out", gm.row("Guard 2"))
    gm.taps_to("End fight", "End it")
    gm.sees("Start a fight")


def test_a_roll_takes_two_taps_and_an_attack_three_even_after_acting(shared_server, viewer):
    kit = viewer(PHONE).take_seat(shared_server.new_demo("top_secret").player)
    kit.sees("Left arm: 2 wounds", kit.vitals)
    stun = kit.main.get_by_role("button", name="Stun")
    place = stun.evaluate("row => row.offsetTop")
    for attack, roll in (("83 Bare hands", "90"), ("Knock Down", "91")):
        kit.taps_to(attack, "Guard 2")
        kit.with_real_dice(roll, "Roll Boxing")
        kit.sees(f"Rolled {roll}, needed 83", kit.last_roll)
    kit.tap("Rosa Quill misses Guard 2", kit.last_roll)
    kit.sees("Extra action. Rosa Quill has already acted this turn.", kit.dialog)
    kit.page.keyboard.press("Escape")
    kit.taps_to("Situation", "Prone", "Save")
    kit.sees("Stand up")
    assert stun.evaluate("row => row.offsetTop") == place
    kit.tap("Stand up")
    assert kit.taps_to("53 Driving", "Roll Driving") == 2
    kit.sees("needed 53", kit.last_roll)
    assert kit.taps_to("83 Bare hands", "Guard 2", "Roll Boxing") == 3
    expect(kit.dialog).to_have_count(0)
