import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.viewers import LAPTOP, PHONE


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_a_second_mission_is_prepared_run_and_put_aside(viewer, demo, jo, phone):
    gm = viewer(PHONE if phone else LAPTOP).take_seat(demo.gm)
    gm.taps_to("End fight", "End it")
    jo.tap("Mission")
    first = jo.page.locator(".dossier h2").text_content().replace("Operation", "").strip()

    gm.taps_to("Missions", "Write me one")
    expect(gm.page.locator("[data-tape]")).not_to_be_empty()
    gm.tap("Edit the briefing")
    title = gm.page.get_by_label("Operation", exact=True)
    written = title.input_value()
    gm.type("Operation", "Glass Harbour")
    heading = gm.page.get_by_role("heading", level=1)
    expect(heading).to_have_text("Operation Glass Harbour")
    gm.tap(re.compile("^Undo$"))
    expect(title).to_have_value(written)
    gm.tap(re.compile("^Redo$"))
    expect(heading).to_have_text("Operation Glass Harbour")
    gm.taps_to("Edit the briefing", "Edit the notes")
    gm.type("Notes", "The **ferry** is late.")
    gm.tap("Edit the notes")
    gm.sees("ferry", gm.page.locator("#mission-notes .written strong"))
    assert faults_of(gm, phone) == []
    assert "Glass Harbour" not in jo.page.content()

    gm.taps_to("Run it", "Put it aside and run")
    gm.page.wait_for_url("**/gm/")
    jo.sees("The Tape has not arrived yet")
    jo.sees("Put aside for now")

    gm.taps_to("Missions", re.compile("^Put aside$"), first, "Resume")
    jo.sees(first, jo.page.locator(".dossier h2"))

    gm.taps_to("Missions", "Blank")
    expect(title).to_be_visible()
    gm.tap("Remove")
    gm.sees("This mission was removed")
    gm.page.reload()
    gm.wait_until_live()
    gm.tap("Undo")
    expect(gm.page.locator(".shelf-and-mission")).to_have_css("display", "grid")
    gm.wait_until_live()
    gm.tap("Remove")
    gm.taps_to("Back to the shelf", "Removed", "Bring back")
    gm.sees("Untitled", gm.page.locator("#mission-shelf a", has_text="Untitled"))
    assert faults_of(gm, phone) == []
