import re

from tests.browser.looks import faults_of
from tests.browser.viewers import PHONE


def test_a_gm_on_a_phone_runs_the_clock_and_sends_in_the_reserves(viewer, demo):
    gm = viewer(PHONE).take_seat(demo.gm)
    gm.taps_to(re.compile("^Mission$"), "Planner", "Risk")
    gm.dialog.get_by_label("Enemy", exact=True).select_option("Soldier")
    gm.taps_to("Save", "Raise alarm", "+1 hour")
    gm.sees("after 1 hour")
    gm.tap("Undo")
    gm.sees("0 hours in")
    gm.tap("Longer")
    gm.type("Real dice?", "50 10 09 92")
    gm.tap("Advance")
    gm.sees("Reserves after 3 hours")
    gm.taps_to("The rolls", "Combat Values")
    assert faults_of(gm, phone=True) == []

    gm.tap("Join the fight")
    gm.page.wait_for_url("**/gm/#fight")
    gm.sees("Soldier 1")
