"""Two phones spend Cool on one fight, and find its marks weeks later."""

import re

from playwright.sync_api import expect

from tests.browser.tables import found_campaign, join
from tests.browser.viewers import LAPTOP, PHONE


def test_a_fight_with_cool_on_both_sides_outlasts_the_server(deployment, viewer):
    gm, sam, lee = viewer(LAPTOP), viewer(PHONE), viewer(PHONE)
    invitation = found_campaign(gm, deployment, "[CLASSIFIED]")
    for phone, player, template, name in (
        (sam, "Sam", "Operator", "Dana"),
        (lee, "Lee", "Analyst", "Imre"),
    ):
        join(phone, invitation, player)
        phone.tap(template)
        phone.type("Agent’s name", name)
        phone.tap("Take this agent")
    gm.taps_to("To the GM screen", "Start a session", "Start the session")
    gm.taps_to("Add", "Show to the table now", "Add 2", "Start a fight", within=gm.fight)
    gm.type("Where", "The safe house")
    gm.tap("Start it")

    sam.sees("Your turn")
    lee.sees("you are next")
    sam.tap(re.compile(r"^\d+ Pistol"))
    sam.tap("Imre")
    sam.with_real_dice("12", "Roll Marksmanship")
    sam.answer("75")
    sam.sees("Spend 2 Cool 6 × 5 = 30 · keep 2 2nd degree", sam.questions)
    assert sam.taps_to("Spend 2 Cool") == 1
    lee.sees("How much Cool, Imre?", lee.questions)
    gm.sees("With Lee", gm.questions)

    deployment.restart()
    lee.page.reload()
    lee.sees("Spend 3 Cool 6 × 2 = 12 · keep 1 1st degree", lee.questions)
    lee.tap("Spend 3 Cool")
    sam.wait_until_live()
    sam.sees("Dana shoots Imre Left leg, 1st degree", sam.last_roll)
    sam.has("Cool 2")
    sam.tap("Done")
    lee.sees("Your turn")

    gm.wait_until_live()
    gm.taps_to("Attack", "Dana", within=gm.row("Guard 2"))
    gm.with_real_dice("3", "Roll Marksmanship")
    gm.answer("4")
    gm.answer("Spend 1 Cool")  # for Sam, who has gone to the kitchen
    gm.tap("Award Cool")
    gm.tap("Dana")
    gm.type("What for", "Did not spill his tea")
    gm.taps_to("Award it", "End session 1")
    gm.type("Where we stopped", "Mid-fight, on the stairs.")
    gm.page.keyboard.press("Escape")  # by mistake
    gm.taps_to("End session 1", "End the session")
    gm.sees("Mid-fight, on the stairs.")
    gm.tap("GM screen")

    deployment.restart()
    for each in (gm, sam, lee):
        each.page.reload()
    gm.sees("Now: Imre")
    gm.sees("Head 2nd", gm.row("Dana"))
    sam.sees("Head 2nd", sam.vitals)
    sam.has("Cool 1")
    lee.sees("Left leg 1st", lee.vitals)
    lee.taps_to("Options", "Timeline")
    lee.sees("Cool 1 to 2 Olga awards 1 Cool to Imre “Did not spill his tea”")
    lee.sees("Left leg now 1st degree (was unhurt) Dana shoots at Imre with the Pistol")
    lee.sees("Cool 4 to 1 Dana shoots at Imre")
    lee.taps_to("Options", "Campaign home")
    lee.sees("Mid-fight, on the stairs.")

    gm.taps_to("Dana", "Wounds")
    gm.page.locator(".body path[fill]").click()
    gm.tap("1st degree")
    sam.sees("Head 1st", sam.vitals)
    gm.taps_to("GM screen", "End fight", "End it")
    expect(sam.page.locator(".turn")).to_have_count(0)


def test_a_house_rule_reaches_the_open_sheets(viewer, shared_server):
    demo = shared_server.new_demo("classified")
    gm, sam = viewer(LAPTOP).take_seat(demo.gm), viewer(PHONE).take_seat(demo.player)
    gm.taps_to("Rules", "Edit the house rules", "Play with Mission Points", "Injuries")
    sam.has("Deceit 3")
    gm.type("Penalty for a 2nd degree", "2")
    gm.tap("Save")
    sam.sees("−2 to every skill", sam.vitals)
    sam.tap("Wounds", sam.vitals)
    expect(sam.vitals.locator(".drop dl")).to_have_css("display", "flex")
    gm.taps_to("Weapons", "Knife", "Remove Knife")
    expect(gm.main.locator(".rows")).not_to_contain_text("Knife")
