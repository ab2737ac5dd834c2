from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Entry
from missions.demo.stage import do
from missions.models import Attachment
from tests.support.vaults import drawn, on_file, zipped

pytestmark = pytest.mark.django_db(transaction=True)  # the command migrates first


def run(path, *flags, campaign="the vltava desk"):
    said = StringIO()
    call_command("import-notes", str(path), "--campaign", campaign, *flags, stdout=said)
    return said.getvalue()


def test_a_folder_is_previewed_imported_imported_again_and_undone(table, tmp_path):
    vault = tmp_path / "Berlin"
    (vault / "Cast").mkdir(parents=True)
    (vault / ".obsidian").mkdir()
    (vault / ".obsidian" / "Hidden.md").write_text("")
    (vault / "Cast" / "Oda.md").write_text("![[oda.png]]")
    (vault / "oda.png").write_bytes(drawn())
    (vault / "Latin.md").write_bytes(b"\xc9lodie")
    (tmp_path / "Private.md").write_text("Not in the vault.")
    (vault / "Link.md").symlink_to(tmp_path / "Private.md")

    assert "Berlin: 1 new dossier; 1 picture." in run(vault, "--preview")
    assert on_file(table.gm) == {}
    said = run(vault)
    assert "Skipped Latin.md: It is not UTF-8" in said
    assert "Skipped Link.md: It is not an ordinary file." in said
    (oda,) = on_file(table.gm).values()
    assert Attachment.objects.get().dossier == oda
    assert "Nothing was changed." in run(vault)

    do(table.gm, set_value, oda, "text", "Ours.")
    (vault / "Cast" / "Oda.md").write_text("Theirs.")
    assert "Held back Cast/Oda.md" in run(vault)
    assert on_file(table.gm)["Cast/Oda"].text == "Ours."
    run(vault, "--overwrite")
    assert on_file(table.gm)["Cast/Oda"].text == "Theirs."
    do(table.gm, undo, Entry.objects.filter(event="notes.imported").last())
    assert on_file(table.gm)["Cast/Oda"].text == "Ours."


def test_it_takes_a_zip_or_a_note_and_names_what_it_cannot_find(table, tmp_path):
    (tmp_path / "V.zip").write_bytes(zipped({"A.md": "a"}))
    (tmp_path / "B.md").write_text("b")
    run(tmp_path / "V.zip")
    run(tmp_path / "B.md", campaign=table.campaign.key)

    assert set(on_file(table.gm)) == {"A", "B"}
    with pytest.raises(CommandError, match=r"Could not read .*C\.md: No such file"):
        run(tmp_path / "C.md")
    with pytest.raises(CommandError, match="No campaign is called “Oslo”"):
        run(tmp_path, campaign="Oslo")
