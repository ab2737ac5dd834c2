"""An SVG plan, from a mission's zip to the booklet and a player's phone."""

import pytest
from playwright.sync_api import expect

from tests.support.drawings import INNER, plan, telegram
from tests.support.vaults import zipped

NOTE = """\
# Heron

## Inside

### Clues
- A telegram
  - ![[wire.svg]] The wire

### Pictures
- ![[plan.svg]] Plan of the bank
  - Shown pin at {}, {}: The list
"""


def drawn_width(image):
    image.scroll_into_view_if_needed()
    return image.evaluate("image => image.decode().then(() => image.naturalWidth)")


def test_a_drawing_is_shown_with_its_pins_and_is_sandboxed_when_opened_alone(gm, jo, tmp_path):
    drawn = plan(9)
    files = {"Heron.md": NOTE.format(*drawn.pins[INNER]), "plan.svg": drawn.svg}
    (file := tmp_path / "Heron.zip").write_bytes(zipped(files | {"wire.svg": telegram()}))
    gm.taps_to("Missions", "Import")
    gm.dialog.locator("[name=file]").set_input_files(file)
    gm.tap("Import it")
    expect(gm.page.get_by_role("heading", name="Heron")).to_be_visible()
    mission = gm.page.url

    gm.tap("Print")
    assert drawn_width(gm.page.locator(".pinned img")) == 1040
    assert drawn_width(gm.page.get_by_alt_text("The wire")) == 600

    gm.open(mission).taps_to("Inside", "Show everyone")
    image = jo.page.locator(".canvas").get_by_alt_text("Plan of the bank")
    assert drawn_width(image) == 1040
    assert image.bounding_box()["width"] == pytest.approx(360, abs=1)
    expect(jo.page.locator(".pins text", has_text="The list")).to_be_in_viewport()

    jo.open(image.evaluate("image => image.src"))
    expect(jo.page.get_by_text("VAULT")).to_be_visible()
    assert jo.page.evaluate("origin") == "null"
