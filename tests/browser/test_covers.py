from tests.browser.looks import faults_of


def test_a_blown_cover_brings_heat_and_a_countermove(gm, jo):
    gm.taps_to("Files", "Covers")
    gm.wait_until_live()
    jo.taps_to("Mission", "Menu", "Files", "Covers")
    for exposure in (2, 3):
        jo.tap("Test Sister Agathe")
        jo.sees("%", jo.dialog)
        jo.with_real_dice("1 1 1", "Roll Sincerity")
        gm.sees(f"Exposure {exposure} of 3")
    jo.sees("The cover is blown", jo.last_roll)
    jo.sees("Flagged", jo.main.locator(".row").filter(has_text="Pavel"))
    assert faults_of(jo, True) == []

    gm.taps_to("Mission", "Debrief")
    gm.sees("+2 for the blown cover Sister Agathe Novak")
    gm.taps_to("End the mission", "Files", "Heat")
    assert faults_of(gm, False) == []
    gm.tap("Do it openly", gm.page.get_by_role("group", name="Pavel has been turned"))

    jo.taps_to("Mission", "Log")
    jo.sees("Pavel has been turned by Ninth Directorate", jo.log)
