import re

from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import PHONE

MISSIONS = re.compile("^Missions?$")


def type_line(gm, label, line):
    box = gm.page.get_by_label(label, exact=True).filter(visible=True).last
    box.fill(line)
    box.press("Enter")
    gm.settle()


def test_a_gm_on_a_phone_runs_the_clock_and_sends_in_the_reserves(viewer, demo):
    gm = viewer(PHONE).take_seat(demo.gm)
    gm.taps_to(MISSIONS, "Opposition", "The planner", "Risk")
    gm.dialog.get_by_label("Enemy", exact=True).select_option("Soldier")
    gm.taps_to("Save", "Raise alarm", "+1 hour")
    hours = gm.page.locator("#hours")
    gm.sees("after 1 hour", hours)
    gm.tap("Undo", hours)
    gm.sees("0 hours in")
    gm.tap("Longer")
    gm.type("Real dice?", "50 10 09 92")
    gm.tap("Advance")
    gm.sees("Reserves after 3 hours")
    gm.taps_to("The rolls", "Combat Values")
    assert faults_of(gm, phone=True) == []

    gm.tap("Join the fight", gm.page.locator(".force", has_text=re.compile("Reserves")))
    gm.page.wait_for_url("**/gm/#fight")
    gm.sees("Soldier 1")


def test_an_obstacle_and_a_fight_are_typed_and_then_played_in_a_tap_each(gm, jo):
    gm.taps_to("End fight", "End it")
    screen = gm.page.url
    gm.taps_to(MISSIONS, "Scenes")
    type_line(gm, "A new obstacle", "The night sergeant knows every pass by sight.")
    obstacle = gm.page.locator(".obstacles li", has_text="night sergeant")
    for way in ("Disguise, hard: pass as a clerk", "lure him to the telephone", "Stelth: creep"):
        obstacle.get_by_role("textbox").fill(way)
        obstacle.get_by_role("textbox").press("Enter")
        gm.sees(way, obstacle)
    expect(obstacle).to_contain_text(re.compile(r"Disguise, difficulty 2.*Vera \d+%", re.S))
    type_line(gm, "Who is in a new planned fight", "3 Vopos and an officer")
    fight = gm.page.locator(".planned li", has_text="Vopo")
    gm.sees("has no numbers", fight)
    gm.tap("Guard", fight)
    gm.sees("Team wins", fight)
    assert faults_of(gm, phone=False) == []
    gm.tap("Edit obstacle", obstacle)
    gm.tap("Naming a roll")
    assert faults_of(gm, phone=False) == []
    gm.tap("Close")
    gm.tap("Edit", fight)
    gm.type("Who they fight", "Ambush: 2 vopos")
    gm.taps_to("Save", "Opposition", "Numbers and forecast")
    gm.sees("2 Vopos (Guard)")

    gm.open(screen).wait_until_live()
    assert gm.taps_to("Vera", within=obstacle) == 1
    jo.sees("for Disguise", jo.questions)
    jo.answer("Roll")
    gm.sees("Disguise", gm.log)
    assert "sergeant" not in jo.page.content()

    assert gm.taps_to("Start the fight", within=fight) == 1
    gm.sees("Vopo", gm.fight)
    assert gm.taps_to("Undo last") == 1
    gm.sees("Start the fight", fight)
    expect(gm.main.get_by_text("Vopo 1")).to_have_count(0)
    assert gm.page.url == screen
