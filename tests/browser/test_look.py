"""Every page and dialog, in both themes: accessible, no wider than a phone, and easy to hit."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.viewers import LAPTOP, PHONE

# Links within a sentence are exempt, as in WCAG; a tick box is hit by its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, summary, input, select")]
  .filter((each) => each.checkVisibility() && !each.disabled)
  .filter((each) => getComputedStyle(each).display !== "inline")
  .map((each) => [each, (each.closest(".tick") ?? each).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([each]) => each.ariaLabel ?? each.innerText)"""
SIDEWAYS = """() => [document.documentElement, document.querySelector("dialog")]
  .some((each) => each.scrollWidth > Math.min(360, each.clientWidth))"""

PLAYERS_TOUR = [
    (),
    ("3 Intrusion", "More"),
    ("Close", "Ruger Blackhawk"),
    ("Close", "Wounds"),
    ("Close", "Options"),
    ("Edit name and ratings",),
    ("Gear",),
    ("Lockpicks",),
    ("Close", "Notes"),
    ("Mission",),
    ("Log",),
    ("Menu", "Rules"),
    ("Menu", "New agent"),
    ("Menu", "Campaign home"),
]
GMS_TOUR = [
    (),
    ("Add",),
    ("Close", "Everyone roll"),
    ("Stealth", "Ask the team"),
    (re.compile("^Mission$"), "Edit the briefing"),
    ("Seats",),
    ("Jo", "Put this seat on a new phone"),
]
CLASSIFIED_TOUR = [(), ("Head",), ("Close", "Options", "Timeline"), ("Options", "Edit name")]
KEEPERS_TOUR = [
    ("Wounds of Dana",),
    ("Close", "Award Cool"),
    ("Close", "Now: Dana"),
    ("Close", "End session"),
    ("Close", "End fight", "End it", "Start a fight"),
    ("Close", "Home", "Roll of honour"),
    ("Menu", "Rules", "Edit the house rules"),
    ("Hit locations",),
    ("Close", "Skill categories"),
    ("Close", "Weapons"),
    ("Pistol",),
]
PLAYERS_FILES_TOUR = [
    ("Options", "Files"),
    ("New dossier",),
    ("Close", "Major Rusk", "These ties in full"),
    ("Covers", "Change this cover"),
    ("Reports",),
    ("Orders", "Jo"),
]
GMS_FILES_TOUR = [
    ("Menu", "Files", "Ninth Directorate", "Edit the dossier"),
    ("Add a tie",),
    ("Close", "Covers"),
    ("Heat", "Heat of Ninth Directorate: one more"),
    ("Reports", "New report"),
    ("Close", "A call from"),
    ("Orders", "Priya"),
    ("Search",),
]


def faults_of(viewer, phone):
    page, faults = viewer.page, []
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        only = {} if theme == "light" else {"runOnly": ["color-contrast"]}
        found = Axe().run(page, options={"resultTypes": ["violations"]} | only)
        faults += [
            f"{theme}: {violation['id']} at {violation['nodes'][0]['target']}"
            for violation in found.response["violations"]
        ]
    if phone:
        faults += [f"too small: {name}" for name in page.evaluate(SMALL_TARGETS)]
        faults += ["scrolls sideways"] * page.evaluate(SIDEWAYS)
    return faults


@pytest.mark.parametrize(
    ("game", "seat", "screen", "tour"),
    [
        ("impossible_missions", "player", PHONE, PLAYERS_TOUR),
        ("impossible_missions", "gm", PHONE, GMS_TOUR),
        ("impossible_missions", "gm", LAPTOP, GMS_TOUR[:4]),
        ("classified", "player", PHONE, CLASSIFIED_TOUR),
        ("classified", "gm", PHONE, KEEPERS_TOUR),
        ("impossible_missions", "player", PHONE, PLAYERS_FILES_TOUR),
        ("impossible_missions", "gm", PHONE, GMS_FILES_TOUR),
    ],
    ids=[
        "player",
        "GM on a phone",
        "GM",
        "[CLASSIFIED]",
        "fights, sessions and house rules",
        "a player's files",
        "the GM's files",
    ],
)
def test_a_tour_finds_no_fault(viewer, shared_server, game, seat, screen, tour):
    visitor = viewer(screen).open(getattr(shared_server.new_demo(game), seat))
    faults = {"the door": faults_of(visitor, screen is PHONE)}
    visitor.tap("Take the seat")
    for taps in tour:
        visitor.taps_to(*taps)
        faults[taps] = faults_of(visitor, screen is PHONE)
    assert {place: found for place, found in faults.items() if found} == {}
