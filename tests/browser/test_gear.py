"""A player picks gear from the catalogue on a phone, and hands some of it over."""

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
