"""An evening on poor Wi-Fi. Every tap and sentence is there once, or its author was told."""

import re
import time
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.viewers import LAPTOP, PHONE
from tests.support.processes import PATIENCE
from tests.support.relay import FATES, Relay

SEED = 1974
VERA = "Vera Lindqvist"
POINTS = 99


class Evening:
    """Each move notes what should come of it. None waits for the server to answer."""

    def __init__(self, gm, jo):
        self.gm, self.jo = gm, jo
        self.spent, self.notes, self.secrets, self.sentences = 0, [], [], []
        self.gear, self.messages, self.rolls = [], [], {}

    def spend(self, number):
        who, page, button = (self.jo, "Sheet", "Deceit")
        if number % 2:
            who, page, button = (self.gm, "GM screen", f"Deceit of {VERA}")
        go(who, page)
        if who is self.jo:
            who.open_points()
        who.page.get_by_role("button", name=f"{button}: one less").dblclick()
        self.spent += 2

    def note(self, number):
        who = self.jo if len(self.notes) % 2 else self.gm
        go(who, "Log")
        for written, to in ((self.notes, "table"), (self.secrets, "gm")):
            if who is self.gm:
                who.page.get_by_label("Who sees the note").select_option(to)
            elif to == "gm":  # a player sends a message instead
                continue
            written.append(f"Note {number} for the {to}.")
            who.page.get_by_label("A note for the log").fill(written[-1])
            who.page.keyboard.press("Enter")

    def write_together(self, number):
        go(self.jo, "Sheet")
        self.jo.open(self.jo.page.url + "notes/")
        self.gm.open(self.gm.page.url.partition("/c/")[0] + re.search("/c/.*", self.jo.page.url)[0])
        for who, name in ((self.jo, "Jo"), (self.gm, "Olga")):
            self.sentences.append(f"{name} saw van {number}.")
            who.page.get_by_label("Notes", exact=True).focus()
            who.page.keyboard.press("Control+End")
            who.page.keyboard.type(f" {self.sentences[-1]}", delay=40)

    def take_gear(self, number):
        go(self.jo, "Gear")
        self.gear.append(f"Key {number}.")
        self._fill_in("Add", "Item", self.gear[-1])
        expect(self.jo.dialog).to_have_count(0)

    def write_to_the_gm(self, number):
        self.jo.open(re.search(r".*/c/\w+/", self.jo.page.url)[0] + "messages/")
        self.messages.append(f"Message {number}.")
        self.jo.page.get_by_label("Message", exact=True).fill(self.messages[-1])
        self.jo.page.get_by_role("button", name="Send").click()

    def roll(self, number):
        go(self.jo, "Log")
        self.jo.wait_until_live()
        self._fill_in("Roll dice", "Dice", f"1d6+{number + 1}")
        told = self.jo.page.locator("#notice:visible", has_text="not done")
        expect(told.or_(self.jo.page.locator("#dialog:not([open])")).first).to_be_attached()
        self.rolls[f"rolls 1d6+{number + 1}"] = 0 if told.count() else 1

    def lose_the_tab_in_a_tunnel(self, number):
        go(self.jo, "Sheet")
        address, context = self.jo.page.url, self.jo.page.context
        context.set_offline(True)
        self.jo.open_points().page.get_by_role("button", name="Deceit: one less").click()
        self.spent += 1
        self.jo.close_tab()
        context.set_offline(False)
        self.jo.open(address)

    def _fill_in(self, opener, label, text):
        self.jo.main.get_by_role("button", name=re.compile(rf"^\W*{opener}")).first.click()
        field = self.jo.dialog.get_by_label(re.compile(f"^{label}")).first
        field.fill(text)
        field.press("Enter")


def go(viewer, name):
    """Straight there, whatever is still unsent."""
    links = viewer.page.locator("nav").get_by_role("link", name=name, exact=True)
    viewer.page.goto(links.first.evaluate("link => link.href"))


@pytest.mark.demo
def test_an_evening_through_a_relay_that_cuts_loses_and_delays(deployment, viewer, phone):
    demo = deployment.demo
    wired, jos_other_phone = phone(demo.gm), phone(demo.player)
    sheet = jos_other_phone.read("sheet/").partition("subject=deceit")[2]
    wired.write(re.search(r"values/resource/\w+/", sheet)[0] + "?path=value", value=POINTS)
    with (
        closing(Relay(deployment.urls[0], SEED)) as laptops,
        closing(Relay(deployment.urls[1], SEED + 1)) as phones,
    ):
        gm = viewer(LAPTOP).take_seat(laptops.through(demo.gm))
        jo = viewer(PHONE).take_seat(phones.through(demo.player))
        laptops.poor = phones.poor = True
        evening = Evening(gm, jo)
        moves = [evening.spend, evening.note, evening.write_together] * 3
        moves += [evening.take_gear, evening.write_to_the_gm, evening.roll] * 2
        moves += [evening.lose_the_tab_in_a_tunnel] * 2
        for number, move in enumerate(Random(SEED).sample(moves, len(moves))):
            move(number)
        for each in (gm, jo):
            unsent = "() => Object.keys(localStorage).filter((key) => / (outbox|text) /.test(key))"
            deadline = time.monotonic() + 3 * PATIENCE
            while left := each.page.evaluate(unsent):
                assert time.monotonic() < deadline, (left, each.page.inner_text("body"))
                each.page.wait_for_timeout(200)
        assert set(laptops.met + phones.met) == set(FATES)

    records = wired.get("archive/").json()["records"]
    said = [
        (line["line"].get("text"), entry["audience"] == "table")
        for entry in records["entry"]
        for line in entry["working"]["lines"]
    ]
    (vera,) = (each for each in records["character"] if each["name"] == VERA)
    headlines = [entry["headline"] for entry in records["entry"]]
    assert f"Deceit</u> <b>{POINTS - evening.spent}</b>" in jos_other_phone.read("sheet/")
    assert {said.count((each, True)) for each in evening.notes} == {1}
    assert {said.count((each, False)) for each in evening.secrets} == {1}
    assert {vera["notes"].count(each) for each in evening.sentences} == {1}, vera["notes"]
    assert sorted(e["name"] for e in records["item"] if "Key" in e["name"]) == sorted(evening.gear)
    assert [
        e["text"].strip() for e in records["message"] if "Message" in e["text"]
    ] == evening.messages
    assert {each: headlines.count(each) for each in evening.rolls} == evening.rolls
