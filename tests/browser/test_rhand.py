"""A player keeps the light sheet in the Rhand demo, and the GM sees it change."""

from tests.browser.looks import faults_of
from tests.browser.viewers import LAPTOP, PHONE


def test_a_player_rolls_is_hurt_and_learns_a_skill(viewer, shared_server):
    demo = shared_server.new_demo("rhand")
    gm, kit = viewer(LAPTOP).take_seat(demo.gm), viewer(PHONE).take_seat(demo.player)
    gm.sees("played from the book")
    gm.sees("Unhurt", gm.row("Wren Ashby"))

    kit.tap("8 Survival")
    kit.type("Base Odds", "2")
    kit.sees("16%", kit.dialog)
    kit.with_real_dice("00", "Roll Survival")
    kit.sees("passes Survival Rolled 00, needed 15 or less", kit.last_roll)

    kit.tap("Note an injury")
    kit.type("Injury", "Arrow in the calf")
    kit.tap("Note it")
    gm.sees("Arrow in the calf", gm.row("Wren Ashby").filter(has=gm.page.locator(".wounds.harm")))
    assert faults_of(kit, phone=True) == []
    gm.tap("Home")
    gm.sees("Hurt: Arrow in the calf")
    kit.taps_to("Arrow in the calf", "End it")
    gm.sees("Unhurt", gm.main.get_by_role("link", name="Wren Ashby").first)

    kit.taps_to("Options", "Edit name", "New skill")
    kit.type("Skill", "Ropes/knots")
    kit.taps_to("Add", "Done")
    kit.sees("Ropes/knots")
    kit.taps_to("Tidy the sheet", "Strike out a skill", "Ropes", "Strike it out")
    kit.sees("gives up Ropes/knots", kit.last_roll)
