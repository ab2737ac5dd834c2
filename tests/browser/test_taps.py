"""How many taps each common thing takes, from the page that is already open."""

import re

from playwright.sync_api import expect

from tests.browser.tables import join, link_on_screen
from tests.browser.viewers import LAPTOP, PHONE


def test_joining_and_taking_an_agent(gm, viewer, shared_server):
    gm.tap("Seats")
    ada = viewer(PHONE)
    join(ada, link_on_screen(gm, shared_server), "Ada")
    assert ada.taps_to("Team Leader", "Take this agent") == 2
    ada.has("Insight 6")


def test_a_players_taps(jo):
    assert jo.taps_to("Spend 1 Deceit instead") == 1
    jo.has("Deceit 6")
    assert jo.taps_to("Cool", "Spend Deceit") == 2
    jo.page.keyboard.press("Escape")
    assert jo.taps_to("Cool", "Deceit: one less") == 2
    jo.has("Deceit 4")
    jo.page.keyboard.press("Escape")

    jo.tap("3 Intrusion")
    jo.sees("+ 1 light wound", jo.dialog)
    jo.sees("50%", jo.dialog)
    assert jo.taps_to("Roll Intrusion 3") == 1
    jo.sees("Intrusion", jo.last_roll)

    assert jo.taps_to("Wounds", "Flesh") == 2
    jo.sees("Wounds: Flesh", jo.vitals)
    assert jo.taps_to("Gear", "Ammo of Ruger Blackhawk: one less") == 2
    jo.tap("Sheet")
    assert jo.taps_to("3 Ruger Blackhawk", "Guard 2", "Extreme", "Default to AGL") == 4
    assert jo.taps_to("Again") == 1
    jo.sees("Ammo 3 of 6")


def test_the_gms_taps(gm):
    assert gm.taps_to("Wounds", "Serious", within=gm.row("Anton Reyes")) == 2
    gm.sees("Serious", gm.row("Anton Reyes"))
    assert gm.taps_to("Undo last") == 1
    gm.sees("Unhurt", gm.row("Anton Reyes"))

    failed = gm.entry("Vera Lindqvist fails Sincerity")
    assert gm.taps_to("More", "Make it a success", within=failed) == 2
    gm.sees("Now: Success", gm.log)

    assert gm.taps_to("Secret roll", "Awareness", "Roll in secret") == 3
    gm.sees("GM only", gm.entry(re.compile("Miles Harrow .*Awareness")))
    assert gm.taps_to("Everyone roll", "Stealth", "Ask the team") == 3
    expect(gm.questions.locator(".question")).to_have_count(3)
    assert gm.taps_to("Roll", within=gm.questions) == 1
    expect(gm.questions.locator(".question")).to_have_count(2)

    assert gm.taps_to("Add", "Soldier", "Add 5", within=gm.fight) == 3
    assert gm.taps_to("Take out", within=gm.row("Soldier E")) == 1
    gm.sees("Taken out", gm.row("Soldier E"))


def test_taps_with_injuries_and_cool(viewer, shared_server):
    demo = shared_server.new_demo("classified")
    gm, sam = viewer(LAPTOP).take_seat(demo.gm), viewer(PHONE).take_seat(demo.player)
    assert gm.taps_to("Wounds", "2nd degree: Right arm", within=gm.row("Imre Szabo")) == 2
    gm.sees("Right arm 2nd", gm.row("Imre Szabo"))
    assert gm.taps_to("Cool of Dana Okafor: one more") == 1
    assert sam.taps_to("Wounds", "Chest: one less") == 2
    assert sam.taps_to("Cool", "Cool: one less") == 2
    sam.has("Cool 3")
    sam.page.keyboard.press("Escape")
    assert sam.taps_to(re.compile(r"^\d+ Driving"), "Roll Driving") == 2
    assert sam.taps_to(re.compile(r"^\d+ Pistol"), "Guard 2, hurt", "Roll Marksmanship") == 3
    gm.sees(re.compile("Dana Okafor (shoots|misses).* Guard 2"), gm.page.locator("#page"))
