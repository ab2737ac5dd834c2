from playwright.sync_api import expect

from tests.browser.looks import faults_of


def test_a_dossier_is_written_tied_and_revealed_to_an_open_board(gm, jo):
    jo.taps_to("Files", "People and places", "Major Rusk")
    gm.taps_to("Files", "New dossier")
    gm.type("Name", "Ilse Brandt")
    gm.type("Dossier", "Types for [[rus")
    gm.taps_to("Major Rusk", "Open it")
    expect(gm.main.locator(".written a")).to_have_text("Major Rusk")

    gm.tap("Add a tie")
    gm.type("Ilse Brandt", "betrayed")
    gm.type("Whom or what", "major")
    gm.taps_to("Major Rusk", "The whole table", "Tie them")
    gm.taps_to("Reveal", "Jo", "Save")

    card = jo.main.get_by_role("link", name="Ilse Brandt betrayed Major Rusk")
    assert card.locator("rect").bounding_box()["height"] >= 44
    card.click()
    expect(jo.main.locator("#file h2")).to_have_text("Ilse Brandt")

    gm.tap("Edit the dossier")
    gm.type("Dossier", "Drinks at the [[cafe")
    gm.sees("Drinks at the [[cafe", gm.main.locator(".file > .written"))  # saved in mid-word
    gm.tap("Café Meridian", gm.main.locator(".suggested"))
    expect(jo.main.locator(".written a")).to_have_text("Café Meridian")


def test_shredding_lands_the_gm_on_the_list_and_tells_a_reader_at_once(gm, jo):
    gm.taps_to("Files", "Major Rusk")
    jo.taps_to("Files", "People and places", "Major Rusk")
    for each in (gm, jo):
        each.wait_until_live()
    address = gm.page.url

    gm.taps_to("Edit the dossier", "Shred")

    gm.sees("New dossier")
    jo.sees("This dossier was shredded")
    assert faults_of(jo, phone=True) == []
    gm.open(address).tap("Undo")
    for each in (gm, jo):
        each.sees("The board")


def test_a_link_to_nothing_becomes_a_dossier_in_two_taps_and_is_found_by_its_folder(gm):
    gm.taps_to("Files", "Loose ends")
    gm.taps_to("The forger", "Open it")
    expect(gm.main.locator("#file h2")).to_have_text("The forger")
    gm.sees("Loose ends", gm.main.locator("#mentions"))

    gm.tap("NIGHTJAR", gm.main.locator(".file-labels"))
    expect(gm.main.locator(".file-index .name")).to_have_text(["Loose ends", "The forger"])
    gm.main.get_by_label("Tag").select_option("prep")
    gm.tap("Find")
    expect(gm.main.locator(".file-index .name")).to_have_text(["Loose ends"])
    assert faults_of(gm, phone=False) == []


def test_a_players_filters_and_dead_links_fit_a_phone(jo):
    jo.taps_to("Files", "People and places", "New dossier")
    jo.type("Name", "Hunch")
    jo.type(
        "Dossier", "Who is [[the man who waits at the second tram stop after the bridge]]? #open"
    )
    jo.type("Folder", "Guesses/Those that I would rather not say aloud at the table")
    jo.tap("Open it")
    expect(jo.main.locator("a.unfiled")).to_be_visible()
    assert faults_of(jo, phone=True) == []

    jo.tap("#open")
    expect(jo.main.locator(".file-index .name")).to_have_text(["Hunch"])
    assert faults_of(jo, phone=True) == []
