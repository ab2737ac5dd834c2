from io import BytesIO

import pytest
from PIL import Image

from campaign.log.values.edits import set_value
from campaign.reading.audiences import TABLE, only
from campaign.texts.pictures.preparing import prepare
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, reveal
from missions.files.handouts.operations import add_pictures, show
from missions.files.reports.operations import file_report
from missions.models import Attachment, Dossier, Report
from tests.support.table import lay_table
from tests.support.vaults import bring_in, drawn, exported, go_ahead, on_file, outcomes, preview
from tests.support.visits import get

pytestmark = pytest.mark.django_db

ROOT = "The Vltava Desk/"
ODA = """\
---
loyalty: NIGHTJAR
---
A clerk at [[NIGHTJAR files/Annex#NIGHTJAR’s room|the annex]]. %%NIGHTJAR pays.%%
Writes to [[NIGHTJAR|an aunt]], and `[[never]]`. ![[NIGHTJAR’s girl.png|300]]

> [!secret]
> NIGHTJAR’s mole. ![[plans.pdf#page=2]]
"""
VAULT = {
    "Cast/Oda.md": ODA,
    "Cast/NIGHTJAR.md": "Runs [[Oda]].",
    "NIGHTJAR files/Annex.md": "Damp.",
    "NIGHTJAR’s girl.png": drawn(),
    "plans.pdf": drawn(kind="PDF", pages=2),
}


@pytest.fixture
def files(table):
    gm = table.gm
    bring_in(gm, VAULT)
    odd = do(gm, open_dossier, "thing", "What? A/B: 9", "A case.", "NIGHTJAR’s.\n\n> Quoted.\n")
    pictures = list(prepare(BytesIO(drawn("blue", (20, 20))), "NIGHTJAR.png"))
    do(gm, add_pictures, odd, pictures, caption="The lid")
    return on_file(gm)


def notes_in(files):
    notes = {path: each for path, each in files.items() if path.endswith(".md")}
    return {path.removeprefix(ROOT): each.decode() for path, each in notes.items()}


def contents(gm):
    def pictures(dossier):
        return list(dossier.attachments.values_list("name", "page", "caption", "listed"))

    return {at: (d.sort, d.text, d.gm_notes, pictures(d)) for at, d in on_file(gm).items()}


def test_it_is_a_vault_whose_embeds_name_files_that_are_in_it(table, files):
    vault = exported(table.gm)

    notes = notes_in(vault)
    assert notes["Cast/Oda.md"] == ODA.replace(
        "NIGHTJAR’s girl.png", "Pictures/NIGHTJAR’s girl.webp"
    ).replace("plans.pdf", "Pictures/plans.pdf")
    assert notes["What- A-B- 9.md"] == (
        "A case.\n\n![[Pictures/NIGHTJAR.webp|Attached]]"
        "\n\n> [!secret] GM’s part\n> NIGHTJAR’s.\n>\n> > Quoted.\n>"
    )
    assert Image.open(BytesIO(vault[f"{ROOT}Pictures/NIGHTJAR.webp"])).size == (20, 20)
    assert vault[f"{ROOT}Pictures/plans.pdf"].startswith(b"%PDF")


def test_it_imports_as_the_same_dossiers_in_another_campaign(table, files):
    other = lay_table().gm

    bring_in(other, exported(table.gm))

    assert contents(other) == contents(table.gm)
    assert notes_in(exported(other)) == notes_in(exported(table.gm))


def test_in_its_own_campaign_it_changes_only_what_was_edited_since(table, files):
    do(table.gm, set_value, files["Cast/Oda"], "name", "Oda Brill")
    do(table.jo, open_dossier, "person", "Karl", "Jo’s.")
    do(table.gm, file_report, Report(title="A call", text="At six."), TABLE)
    before, vault = contents(table.gm), exported(table.gm)

    told = outcomes(preview(table.gm, vault))
    assert told.pop("Reports/A call.md") == "skipped"
    assert set(told.values()) == {"unchanged"}

    path = f"{ROOT}What- A-B- 9.md"
    bring_in(table.gm, vault | {path: vault[path].replace(b"Quoted", b"Said")})
    sort, text, gm_notes, pictures = before["What? A/B: 9"]
    edited = {"What? A/B: 9": (sort, text, gm_notes.replace("Quoted", "Said"), pictures)}
    assert contents(table.gm) == before | edited


def test_a_link_that_obsidian_could_not_follow_is_pointed_at_its_file(table, files):
    do(table.gm, set_value, files["Cast/Oda"], "name", "Oda Brill")
    do(table.gm, open_dossier, "note", "CON", "[[What? A/B: 9]] [[Oda Brill#Habits]] [[Nobody]]")

    notes = notes_in(exported(table.gm))

    assert notes["Cast/NIGHTJAR.md"] == "Runs [[Cast/Oda Brill|Oda]]."
    assert notes["CON-.md"].startswith("[[What- A-B- 9|")
    assert notes["CON-.md"].endswith(" [[Oda Brill#Habits]] [[Nobody]]")


def test_a_players_holds_what_that_player_may_see(table, files):
    gm, jo = table.gm, table.jo
    for name in ("Cast/Oda", "NIGHTJAR files/Annex"):
        do(gm, reveal, files[name], only(jo))
    do(gm, show, Attachment.objects.get(caption="The lid"), only(jo))
    do(gm, file_report, Report(title="A call", text="At ||NIGHTJAR’s||.", false=True), TABLE)
    do(jo, open_dossier, "person", "Karl", "%%My hunch.%%")

    vault = exported(jo)

    notes = notes_in(vault)
    assert set(notes) == {"Oda.md", "Annex.md", "Karl (Jo).md", "Reports/A call.md", "Handouts.md"}
    assert "[[Annex|the annex]]" in notes["Oda.md"]
    assert "Writes to an aunt, and `[[never]]`. ![[Pictures/Oda.webp|300]]" in notes["Oda.md"]
    assert notes["Reports/A call.md"] == "At ██████.\n\nReliability C: fairly reliable."
    assert notes["Karl (Jo).md"] == "%%My hunch.%%"
    assert notes["Handouts.md"] == "![[Pictures/The lid.webp]]"
    assert len(vault) == len(notes) + 3  # two pictures, and the manifest
    assert [path for path, each in vault.items() if b"NIGHTJAR" in path.encode() + each] == []
    assert set(notes_in(exported(table.tom))) == {"Reports/A call.md"}


@pytest.mark.parametrize(
    "text",
    [
        "Writes to [an aunt][1].\n\n[1]: Cast/NIGHTJAR.md",
        "Writes to [an aunt [sic]](NIGHTJAR.md).",
        "Writes to [![an aunt](a.png)](NIGHTJAR.md).",
        "Writes to [`an aunt`](NIGHTJAR.md).",
        "Writes to `[[NIGHTJAR|an aunt]]`.",
        "```\n[[NIGHTJAR|an aunt]]\n```",
    ],
)
def test_a_players_has_no_name_that_the_page_keeps_behind_other_words(table, text):
    dossier = do(table.gm, open_dossier, "person", "Oda", text, audience=TABLE)
    note = notes_in(exported(table.jo))["Oda.md"]

    assert "NIGHTJAR" not in get(table.jo, "dossier", dossier.key).text
    assert "an aunt" in note
    assert "NIGHTJAR" not in note
    assert notes_in(exported(table.gm))["Oda.md"] == text


def test_a_line_typed_under_the_gms_part_stays_in_it(table):
    oda = do(table.gm, open_dossier, "person", "Oda", "A clerk.", "A mole.", TABLE)
    vault, path = exported(table.gm), f"{ROOT}Oda.md"

    bring_in(table.gm, vault | {path: vault[path] + b"\nFor Moscow.\n> Since May.\n\nTall."})

    oda.refresh_from_db()
    assert (oda.text, oda.gm_notes) == ("A clerk.\n\nTall.", "A mole.\nFor Moscow.\nSince May.")


def test_a_picture_that_nobody_was_shown_stays_so_without_the_manifest(table):
    oda = do(table.gm, open_dossier, "person", "Oda", "A clerk.", audience=TABLE)
    do(table.gm, add_pictures, oda, list(prepare(BytesIO(drawn()), "plan.png")), listed=False)
    vault, other = exported(table.gm), lay_table()
    bring_in(other.gm, vault)
    assert contents(other.gm) == contents(table.gm)

    del vault[f"{ROOT}.backchannel/notes.json"]
    go_ahead(table.gm, preview(table.gm, vault), ["all"])

    assert Attachment.objects.visible_to(table.gm).count() == 2
    assert not Attachment.objects.visible_to(table.jo)


@pytest.mark.parametrize(
    ("opening", "headings"),
    [
        ("# Oda Brandt", 0),
        ("---\ntype: person\n---\n\n## oda brandt", 0),
        ("# Oda Brandt, clerk", 1),
        ("# Oda Brandt %%a mole%%", 1),
        ("A word first.\n\n# Oda Brandt", 1),
    ],
)
def test_a_note_that_opens_with_its_name_shows_it_once_and_keeps_it(table, opening, headings):
    source = f"{opening}\n\nA clerk."
    bring_in(table.gm, {"Oda Brandt.md": source})
    page = get(table.gm, "dossier", Dossier.objects.get(name="Oda Brandt").key).text
    assert (page.count('<h3 class="h'), "<p>A clerk.</p>" in page) == (headings, True)
    assert notes_in(exported(table.gm))["Oda Brandt.md"] == source
