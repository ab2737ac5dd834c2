from playwright.sync_api import expect

from tests.browser.looks import faults_of

# Vera already has a light wound. She writes her notes three times, and then dies of more.
LATER = """
from campaign.models import Campaign
from campaign.log.values.edits import set_value, step
from missions.demo.stage import do

campaign = Campaign.objects.latest("pk")
gm, jo = campaign.seats.get(is_gm=True), campaign.seats.get(name="Jo")
vera = jo.characters.get()
for colour in ("red", "blue", "green"):
    do(jo, set_value, vera, "notes", f"The van is {colour}.")
for _ in range(3):
    do(gm, step, vera.wounds.get(), "level", 1)
do(gm, set_value, vera, "status", "dead")
"""


def open_log(*viewers):
    for viewer in viewers:
        viewer.tap("Log")
        viewer.wait_until_live()


def test_the_gm_sees_first_what_an_undo_leaves_and_a_player_is_sent_to_the_gm(
    shared_server, demo, gm, jo
):
    shared_server.python(LATER)
    open_log(gm, jo)

    def middle_edit(viewer):
        return viewer.log.locator(".card").filter(has_text="Notes edited").nth(1)

    jo.tap("Undo", middle_edit(jo))
    jo.sees("Ask the GM", jo.page.locator("#notice"))
    gm.tap("Undo", middle_edit(gm))
    gm.sees("The van is green.", gm.dialog)
    assert faults_of(gm, phone=False) == []
    gm.tap("Undo")
    gm.sees("Choose one.", gm.dialog)
    gm.taps_to("Go back to before", "Undo")
    jo.sees("undid “Vera Lindqvist: Notes edited”", jo.log)

    gm.tap("Undo", gm.entry("Wounds now fatal"))
    gm.sees("Wounds now deep (was fatal)", gm.dialog)
    gm.taps_to("Back in play", "Undo")
    jo.sees("Vera Lindqvist is back", jo.log)


def test_an_undone_show_leaves_a_players_open_log(demo, gm, jo):
    open_log(jo)
    gm.tap("Show", gm.row("NIGHTJAR"))
    jo.sees("shows NIGHTJAR", jo.log)
    gm.tap("Undo last")
    expect(jo.page.locator("body")).not_to_contain_text("NIGHTJAR")
