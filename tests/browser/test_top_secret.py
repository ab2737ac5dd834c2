"""An agent is made on a phone, joins the demo's brawl and finishes it."""

import re

from tests.browser.viewers import LAPTOP, PHONE


def test_a_new_agent_floors_a_guard(shared_server, viewer):
    demo = shared_server.new_demo("top_secret")
    gm, kit = viewer(LAPTOP).take_seat(demo.gm), viewer(PHONE).take_seat(demo.player)
    kit.open(gm.page.get_by_role("link", name="New agent").first.evaluate("link => link.href"))
    kit.tap("Prizefighter")
    kit.type("Agent’s name", "Vince")
    kit.tap("Take this agent")

    kit.sees("Lucky Break 5% Success 79% Failure 11% Bad Break 5%")
    kit.taps_to(re.compile("^Knock Down"), "Guard 2")
    kit.with_real_dice("40", "Roll Boxing")
    kit.sees("Guard 2 is unconscious", kit.last_roll)
    assert "Luck" not in kit.vitals.inner_text()
    gm.sees("Luck", gm.row("Vince"))
    gm.sees("Taken out", gm.row("Guard 2"))
    gm.taps_to("End fight", "End it")
    gm.sees("Start a fight")
