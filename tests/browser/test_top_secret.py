"""An agent is made on a phone, and fights to the end."""

import re

from tests.browser.tables import found_campaign, join
from tests.browser.viewers import LAPTOP, PHONE


def test_a_new_agent_floors_a_guard(shared_server, viewer):
    gm, kit = viewer(LAPTOP), viewer(PHONE)
    join(kit, found_campaign(gm, shared_server, "Top Secret/S.I."), "Kit")
    kit.tap("Prizefighter")
    kit.type("Agent’s name", "Rosa")
    kit.tap("Take this agent")
    gm.taps_to("To the GM screen", "Add", "Show to the table now", "Add 1")
    gm.taps_to("Start a fight", "Start it")

    kit.sees("Lucky Break 5% Success 79% Failure 11% Bad Break 5%")
    kit.tap(re.compile("^Knock Down"))
    kit.with_real_dice("40", "Roll Boxing")
    gm.answer("Take it")
    kit.sees("Guard 1 is unconscious", kit.last_roll)
    gm.taps_to("End the fight", "End it")
    kit.sees("Knock Down A blow that floors the foe")
    assert "Luck " not in kit.vitals.inner_text()
