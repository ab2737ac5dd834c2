"""Importing a vault from the Files page."""

from playwright.sync_api import expect

from tests.support.vaults import drawn, zipped


def test_a_folder_is_previewed_imported_and_undone(gm, tmp_path):
    vault = tmp_path / "Berlin"
    for folder in ("Cast", ".obsidian"):
        (vault / folder).mkdir(parents=True)
    for number in range(120):  # more than a server takes as separate files
        (vault / "Cast" / f"Agent {number}.md").write_text(f"Number {number}.")
    (vault / "Aarhus Annex.md").write_text("Élodie drew ![[plan.png]]", encoding="utf-8")
    (vault / "plan.png").write_bytes(drawn())
    (vault / ".obsidian" / "app.json").write_text("{}")
    gm.tap("Files")

    gm.tap("Import notes")
    gm.dialog.get_by_label("Or a folder").set_input_files(vault)
    gm.tap("Preview")
    gm.sees("121 new dossiers")
    gm.sees(".obsidian")
    gm.tap("Import")
    gm.sees("Imported: Berlin")

    report = gm.page.url
    gm.tap("Open the dossiers")
    gm.tap("Aarhus Annex")
    gm.sees("Élodie drew")
    expect(gm.main.locator(".written img")).not_to_have_js_property("naturalWidth", 0)
    assert gm.open(report).taps_to("Undo the import") == 1
    gm.sees("This import was undone")


def test_a_zip_or_some_files_can_be_chosen_and_a_bad_one_is_named(gm):
    def choose(files):
        chosen = [{"name": name, "mimeType": "", "buffer": each} for name, each in files.items()]
        gm.dialog.get_by_label("A zip").set_input_files(chosen)
        gm.tap("Preview")

    gm.tap("Files")
    gm.tap("Import notes")
    choose({"Latin.md": b"\xc9lodie"})
    gm.sees("Latin.md: It is not UTF-8", gm.dialog)
    choose({"A.md": b"a", "B.md": b""})
    gm.sees("2 new dossiers")

    gm.tap("Cancel")
    gm.tap("Import notes")
    choose({"Vault.zip": zipped({"A.md": "a"})})
    gm.sees("1 new dossier")
