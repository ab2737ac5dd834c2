import pytest

from campaign.log.values.edits import remove, set_value
from campaign.models import Change, Picture
from campaign.reading.audiences import TABLE
from campaign.texts.hidden import passages_in
from campaign.texts.reveals.operations import reveal_passage
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, reveal
from missions.models import Attachment, Dossier
from tests.support.vaults import bring_in, drawn, exported, go_ahead, on_file, outcomes, preview
from tests.support.visits import get, post

pytestmark = pytest.mark.django_db

ODA = "A clerk.\nLives alone.\n\n> [!secret]\n> She is the mole.\n\n![[oda.png]]"
VAULT = {"Cast/Oda.md": ODA, "Cast/Karl.md": "A driver.", "Annex.md": "Damp.", "oda.png": drawn()}
EDITED = VAULT | {"Cast/Oda.md": ODA.replace("clerk", "typist")}


@pytest.fixture
def oda(table):
    bring_in(table.gm, VAULT)
    return on_file(table.gm)["Cast/Oda"]


def now(dossier):
    return Dossier.objects.get(pk=dossier.pk)


def test_the_same_vault_again_changes_nothing(table, oda):
    changes = Change.objects.count()

    batch = preview(table.gm, VAULT)

    assert set(outcomes(batch).values()) == {"unchanged"}
    assert "Nothing has changed" in get(table.gm, "notes_import", batch.key).text
    go_ahead(table.gm, batch)
    assert (Change.objects.count(), Picture.objects.count()) == (changes, 1)


def test_what_changed_is_updated_and_one_undo_puts_it_back(table, oda):
    batch = bring_in(table.gm, EDITED | {"oda.png": drawn(size=(9, 9)), "New.md": ""})

    assert "typist" in now(oda).text
    assert Attachment.objects.get(archived=False).picture.width == 9
    assert len(on_file(table.gm)) == 4
    post(table.gm, "undo", batch.entry)
    assert (now(oda).text, len(on_file(table.gm))) == (ODA, 3)
    assert Attachment.objects.get(archived=False).picture.width == 40
    assert outcomes(preview(table.gm, EDITED))["Cast/Oda.md"] == "updated"


def test_what_was_revealed_and_added_here_stays(table, oda):
    do(table.gm, reveal, oda, TABLE)
    do(table.gm, reveal_passage, oda, "text", *passages_in(ODA), table.jo.key)
    for path, value in {"name": "Oda Brill", "sort": "person", "gm_notes": "Paid."}.items():
        do(table.gm, set_value, oda, path, value)

    bring_in(table.gm, EDITED)

    seen = get(table.jo, "dossier", oda.key).text
    assert "A typist" in seen
    assert "She is the mole" in seen
    assert "She is the mole" not in get(table.tom, "dossier", oda.key).text
    assert (now(oda).name, now(oda).sort, now(oda).gm_notes) == ("Oda Brill", "person", "Paid.")
    assert len(on_file(table.gm)) == 3


def test_an_edit_made_here_stays_with_no_question_while_the_note_is_the_same(table, oda):
    do(table.gm, set_value, oda, "text", "Ours.")
    assert outcomes(bring_in(table.gm, VAULT))["Cast/Oda.md"] == "unchanged"
    assert now(oda).text == "Ours."


def test_an_edit_made_here_is_overwritten_only_when_ticked(table, oda):
    ours = ODA.replace("alone", "with a cat")
    do(table.gm, set_value, oda, "text", ours)

    batch = preview(table.gm, EDITED)
    asked = get(table.gm, "notes_import", batch.key).text
    assert "A clerk.<br>Lives with a cat." in asked
    assert "A typist.<br>Lives alone." in asked
    go_ahead(table.gm, batch)
    assert now(oda).text == ours

    batch = preview(table.gm, EDITED)
    go_ahead(table.gm, batch, [batch.files.get(outcome="contested").pk])
    assert now(oda).text == EDITED["Cast/Oda.md"]


@pytest.mark.parametrize("earlier", [ODA, "Edited before the preview."])
def test_an_edit_made_after_the_preview_is_never_overwritten(table, oda, earlier):
    do(table.gm, set_value, oda, "text", earlier)
    batch = preview(table.gm, EDITED)
    do(table.gm, set_value, oda, "text", "Just typed.")

    go_ahead(table.gm, batch, ["all"])

    assert now(oda).text == "Just typed."
    assert "after the preview" in batch.files.get(outcome="skipped").remark


def test_a_dossier_written_here_is_asked_about_and_a_players_is_left_alone(table):
    ours = do(table.gm, open_dossier, "person", "Oda", "Ours.")
    jos = do(table.jo, open_dossier, "person", "Karl", "Jo’s.")

    batch = preview(table.gm, {"Oda.md": "Theirs.", "Karl.md": "A driver."})

    assert outcomes(batch) == {"Oda.md": "contested", "Karl.md": "new"}
    go_ahead(table.gm, batch, ["all"])
    assert (now(ours).text, now(ours).sort, now(jos).text) == ("Theirs.", "person", "Jo’s.")


def test_a_shredded_dossier_comes_back_only_when_ticked(table, oda):
    do(table.gm, remove, oda)
    assert outcomes(bring_in(table.gm, EDITED))["Cast/Oda.md"] == "contested"
    assert "Cast/Oda" not in on_file(table.gm)

    go_ahead(table.gm, preview(table.gm, EDITED), ["all"])

    assert on_file(table.gm)["Cast/Oda"].key == oda.key


@pytest.mark.parametrize(
    ("path", "text"),
    [("Cast/Oda Brill", ODA), ("Dead/Oda", ODA), ("Dead/Oda", ODA + "\nShot.")],
)
def test_a_note_that_was_renamed_or_moved_is_the_same_dossier(table, oda, path, text):
    others = {name: each for name, each in VAULT.items() if name != "Cast/Oda.md"}

    bring_in(table.gm, others | {f"{path}.md": text})

    files = on_file(table.gm)
    assert (files[path].key, files[path].text, len(files)) == (oda.key, text, 3)


def test_one_note_or_one_folder_sent_alone_goes_where_it_was(table, oda):
    bring_in(table.gm, b"Rewritten.", "Oda.md")
    assert on_file(table.gm)["Cast/Oda"].text == "Rewritten."

    bring_in(table.gm, {"Cast/Oda.md": "Again.", "Cast/Ilse.md": "New."})

    assert set(on_file(table.gm)) == {"Annex", "Cast/Oda", "Cast/Karl", "Cast/Ilse"}
    assert now(oda).text == "Again."


def test_another_vaults_namesake_or_copy_of_a_template_is_a_new_dossier(table, oda):
    batch = bring_in(table.gm, {"Ports/Oda.md": "A harbour.", "Crew/Piet.md": "A driver."})
    assert set(outcomes(batch).values()) == {"new"}
    assert len(on_file(table.gm)) == 5


def edited(vault, old, new):
    return {
        at: each.replace(old, new) if at.endswith(".md") else each for at, each in vault.items()
    }


def test_an_export_that_comes_back_does_not_let_the_first_vault_overwrite_an_edit(table, oda):
    do(table.gm, set_value, oda, "text", ODA.replace("alone", "with a cat"))
    vault = exported(table.gm)
    for job in (b"typist", b"courier"):
        batch = bring_in(table.gm, edited(vault, b"clerk", job))
        assert outcomes(batch)["Cast/Oda.md"] == "updated"

    assert outcomes(bring_in(table.gm, VAULT))["Cast/Oda.md"] == "contested"
    assert "A courier.\nLives with a cat." in now(oda).text


def test_a_players_edited_export_does_not_replace_what_it_never_had(table, oda):
    do(table.gm, reveal, oda, TABLE)

    batch = bring_in(table.gm, edited(exported(table.jo), b"clerk", b"typist"))

    assert outcomes(batch)["Oda.md"] == "contested"
    assert now(oda).text == ODA


def test_the_preview_says_what_players_will_read_and_what_is_replaced_whole(table, oda):
    def remarks(vault):
        return dict(preview(table.gm, vault).files.exclude(remark="").values_list("path", "remark"))

    assert remarks(EDITED) == {}
    do(table.gm, reveal, oda, TABLE)
    assert remarks(VAULT | {"Cast/Oda.md": ODA.replace("mole", "mule")}) == {}
    assert remarks(EDITED | {"Annex.md": "Another vault’s."}) == {
        "Cast/Oda.md": "Players have its dossier, and what they read changes.",
        "Annex.md": "It shares no line with its dossier, whose whole text it replaces.",
    }
