"""A player picks gear from the catalogue on a phone, and hands some of it over."""

import re

from playwright.sync_api import expect

from tests.browser.looks import faults_of


def test_three_bugs_are_one_row_and_one_is_handed_over(jo):
    jo.taps_to("Gear", "Add gear")
    assert faults_of(jo, phone=True) == []
    jo.type("Item", "audio")
    expect(jo.dialog.get_by_role("button", name="Glock 17")).to_be_hidden()
    jo.tap("Audio Bugs")
    jo.type("How many", "3")
    jo.tap("Add")
    jo.sees("Audio Bugs ×3")

    jo.tap("Audio Bugs")
    assert faults_of(jo, phone=True) == []
    jo.tap("Miles Harrow")
    jo.sees("Audio Bugs ×2")

    jo.tap("Add gear")
    jo.type("Item", "Kevlar vets")
    jo.taps_to("Add", "Add Kevlar Vest")
    jo.sees("Armour")
    jo.sees("Kevlar Vest")


def test_a_request_for_points_hides_no_result_and_can_be_taken_back(jo):
    jo.taps_to(re.compile(r"^\d+ Disguise"), "Roll Disguise")
    jo.open_points().tap(re.compile("^Cool.*one more"))
    jo.sees("asks for 1 Cool", jo.questions)
    expect(jo.last_roll).to_be_visible()
    assert faults_of(jo, phone=True) == []
    jo.tap("Take back")
    expect(jo.questions).to_be_hidden()
