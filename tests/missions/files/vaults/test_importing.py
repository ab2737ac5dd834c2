import json
import struct
from html import unescape
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import limits
from campaign.jobs import pace
from campaign.log import cards
from campaign.log.undo import undo
from campaign.log.values.edits import remove
from campaign.models import Entry, Job, Picture
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier
from missions.files.vaults import filing, sources
from missions.models import Attachment, ImportedFile, NotesImport
from tests.support.table import client_for
from tests.support.vaults import (
    bring_in,
    drawn,
    go_ahead,
    on_file,
    outcomes,
    preview,
    send,
    work,
    zipped,
)
from tests.support.visits import at, flowing, get, post

pytestmark = pytest.mark.django_db

ODA = "---\naliases: [The Clerk]\ntags: [cast]\npublish: true\n---\nWorks at [[Annex]].\n"
VAULT = {
    "Berlin/Cast/Oda Brill.md": ODA,
    "Berlin/Places/Annex.md": "![[annex.png|300]] Ask [[The Clerk]].",
    "Berlin/Places/img/annex.png": drawn(),
    "Berlin/.obsidian/app.json": "{}",
    "Berlin/.trash/Old.md": "Gone.",
}


def many(count):
    return {f"Note {number}.md": f"See [[Note {number + 1}]]." for number in range(count)}


def report_of(gm, batch):
    return unescape(flowing(get(gm, "notes_import", batch.key)))


def skipped(batch):
    return dict(batch.files.filter(outcome="skipped").values_list("path", "remark"))


def test_a_notes_type_gives_its_dossier_a_sort(table):
    types = {"Oda": "Person", "Annex": "place", "Monday": "diary"}
    bring_in(table.gm, {f"{name}.md": f"---\ntype: {each}\n---\n" for name, each in types.items()})
    sorts = {name: each.sort for name, each in on_file(table.gm).items()}
    assert sorts == {"Oda": "person", "Annex": "place", "Monday": "note"}


def test_each_note_becomes_a_gm_only_dossier_with_its_aliases_tags_links_and_pictures(table):
    batch = bring_in(table.gm, VAULT)

    files = on_file(table.gm)
    assert set(files) == {"Cast/Oda Brill", "Places/Annex"}
    oda, annex = files.values()
    assert (oda.sort, oda.text, oda.aliases, oda.tags) == ("note", ODA, ["The Clerk"], ["cast"])
    assert on_file(table.jo) == {}
    page = get(table.gm, "dossier", annex.key).text
    assert f'href="{oda.get_absolute_url()}"' in page
    assert f"{Attachment.objects.get(dossier=annex).key}/" in page
    assert set(skipped(batch)) == {".obsidian", ".trash"}
    assert not ImportedFile.objects.exclude(content=b"")


def test_a_preview_changes_nothing_and_can_be_cancelled(table):
    entries = Entry.objects.count()

    batch = preview(table.gm, VAULT)

    assert "2 new dossiers" in report_of(table.gm, batch)
    assert post(table.gm, "discard_notes", batch.key).status_code == 200
    assert (on_file(table.gm), Entry.objects.count()) == ({}, entries)
    assert not ImportedFile.objects.exists()
    assert not Picture.objects.exists()


def test_an_import_sends_a_player_nothing(table, pushed):
    sent = pushed(table.jo)
    bring_in(table.gm, VAULT)
    assert pushed(table.jo) == sent


def test_namesakes_both_come_in_and_a_link_means_the_nearer(table, monkeypatch):
    monkeypatch.setattr(filing, "MOST_NOTES", 1)
    bring_in(table.gm, {"A/Index.md": "a", "B/Guide.md": "[[Index]]", "B/Index.md": "b"})

    files = on_file(table.gm)
    assert (files["A/Index"].text, files["B/Index"].text) == ("a", "b")
    assert files["B/Index"].key in get(table.gm, "dossier", files["B/Guide"].key).text


@pytest.mark.parametrize(
    ("embed", "width"),
    [
        ("![[map.png]]", 11),
        ("![[MAP.png#center|cover hsmall]]", 11),
        ("![[Old maps/map.png]]", 12),
        ("![](../Old%20maps/map.png)", 12),
        ("![a plan](<img/map.png>)", 13),
        ("[[map.png]]", 11),
        ("---\nbanner: '[[map.png]]'\n---\n", 11),
        ("> [!secret]\n> ![[map.png]]", 11),
    ],
)
def test_a_picture_is_found_as_obsidian_finds_it(table, embed, width):
    paths = {11: "Town/map.png", 12: "Old maps/map.png", 13: "Town/img/map.png"}
    pictures = {path: drawn(size=(each, 10)) for each, path in paths.items()}

    batch = bring_in(table.gm, {"Town/Quay.md": embed} | pictures)

    assert Attachment.objects.get().picture.width == width
    assert skipped(batch) == {p: "No note shows it." for each, p in paths.items() if each != width}


def test_a_picture_in_many_notes_is_stored_once_and_a_pdf_comes_a_page_at_a_time(
    table, monkeypatch
):
    monkeypatch.setattr(pace, "CHUNK_SECONDS", 0)
    notes = {"A.md": "![[a.png]] ![[b.pdf]]", "B.md": "![[a.png]]"}

    bring_in(table.gm, notes | {"a.png": drawn(), "b.pdf": drawn(kind="PDF", pages=3)})

    assert sorted(Picture.objects.values_list("page", flat=True)) == [0, 1, 2, 3]
    assert Attachment.objects.count() == 5


def test_it_lists_what_it_skipped_and_why(table):
    batch = bring_in(
        table.gm,
        {
            "Good.md": "![[torn.png]] ![[lost.png]]",
            "Latin.md": "Élodie".encode("cp1252"),
            "Wide.md": "Oda".encode("utf-16"),
            "Wider.md": "Oda".encode("utf-16-le"),
            "Long.md": "a" * (limits.NOTE + 1),
            "Odd.md": "---\na: [\n---\nBody",
            "odd.MD": "The same name.",
            "theme.mp3": b"ID3",
            "torn.png": drawn()[:40],
            f"{'f' * 501}/Deep.md": "",
        },
    )

    why = skipped(batch)
    assert set(on_file(table.gm)) == {"Good", "Odd"}
    assert all("not UTF-8" in why[each] for each in ("Latin.md", "Wide.md", "Wider.md"))
    assert "100,000 characters" in why["Long.md"]
    assert "already has a dossier called odd" in why["odd.MD"]
    assert "not a Markdown note" in why["theme.mp3"]
    assert "torn.png is not a whole" in why["torn.png"]
    report = report_of(table.gm, batch)
    assert all(path in report and reason in report for path, reason in why.items())
    assert "Odd.md <small>Its front matter is not valid YAML" in report
    assert "did not come with it: lost.png" in report
    assert on_file(table.gm)["Odd"].text == "---\na: [\n---\nBody"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_note_reads_the_same_however_it_was_saved(table, ending, encoding):
    bring_in(table.gm, ODA.replace("\n", ending).encode(encoding), "Oda.md")
    assert on_file(table.gm)["Oda"].text == ODA


def test_an_accent_is_one_letter_however_it_was_typed(table):
    bring_in(table.gm, {"Oda.md": "E\u0301lodie"})
    assert on_file(table.gm)["Oda"].text == "\xc9lodie"


def test_a_byte_order_mark_after_the_front_matter_does_not_spoil_a_heading(table):
    bring_in(table.gm, {"Oda.md": "---\na: b\n---\n\n\ufeff# Habits"})
    assert ">Habits</h" in get(table.gm, "dossier", on_file(table.gm)["Oda"].key).text


def test_paths_are_labels_whatever_made_the_zip(table):
    batch = bring_in(
        table.gm,
        {
            "Cast\\Жуков.md": "",
            "Cast/E\u0301lodie.md": "",
            "/etc/Absolute.md": "",
            "../../Outside.md": "",
            "__MACOSX/Cast/._Oda.md": b"\0\5",
            f"{'n' * 130}.md": "",
        },
    )

    assert set(on_file(table.gm)) == {"Cast/Жуков", "Cast/Élodie", "etc/Absolute", "n" * 120}
    assert skipped(batch) == {"../../Outside.md": "Its path leads out of the vault."}


def test_a_folder_comes_as_one_file_with_a_list(table):
    listing = [["V/A/One.md", 3], ["V/.git/…", 0], ["V/song.mp3", 0], ["V/Two.md", 4]]
    assert send(table.gm, b"onetwo", "bundle", listing=json.dumps(listing)).status_code == 422

    send(table.gm, b"onetwo!", "bundle", listing=json.dumps(listing))
    work()
    batch = go_ahead(table.gm, NotesImport.objects.get())

    assert {k: v.text for k, v in on_file(table.gm).items()} == {"A/One": "one", "Two": "two!"}
    assert (batch.name, set(skipped(batch))) == ("V", {".git", "song.mp3"})


def locked():
    packed = bytearray(zipped({"A.md": "a"}))
    packed[packed.index(b"PK\1\2") + 8] |= 1
    return bytes(packed)


def understated():
    """It says that it holds ten bytes, and holds a million."""
    packed = bytearray(zipped({"A.md": "a" * 10**6}))
    struct.pack_into("<I", packed, packed.index(b"PK\1\2") + 24, 10)
    return bytes(packed)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("V.zip", b"", "V.zip is not a whole zip"),
        ("V.zip", zipped(VAULT)[:-30], "V.zip is not a whole zip"),
        ("V.zip", zipped({}), "no Markdown note (.md) in V.zip"),
        ("V.zip", zipped({"cafX.md": ""}).replace(b"cafX", b"caf\x82"), "not in UTF-8"),
        (
            "V.zip",
            zipped({"A.md": "abc"}, ZIP_STORED).replace(b"abc", b"abd"),
            "A.md: It is damaged",
        ),
        ("V.zip", zipped({"A.md": "a"}, ZIP_BZIP2), "A.md: It is packed in an unusual way"),
        ("V.zip", locked(), "A.md: It is locked"),
        ("V.zip", understated(), "A.md: It is damaged"),
        ("V.zip", zipped({"A.md": "", ".backchannel/notes.json": "{"}), "notes.json is damaged"),
        ("Oda.md", "Élodie".encode("cp1252"), "Oda.md: It is not UTF-8"),
        ("Oda.docx", b"PK", "no Markdown note (.md) in Oda.docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_refused_with_its_cause_and_leaves_nothing(table, name, content, words):
    answer = send(table.gm, content, name)

    assert (answer.status_code, words in unescape(answer.text)) == (422, True), answer.text
    assert not NotesImport.objects.exists()


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [
        ("VAULT_NOTES", 1, "That is 2 notes; an import takes 1."),
        ("VAULT_FILES", 3, "at most 20,000 files"),
        ("VAULT_TEXT_BYTES", 20, "Unpacked, its notes come to more"),
        ("VAULT_PICTURE_BYTES", 20, "Unpacked, its pictures come to more"),
        ("VAULT_BYTES", 20, "sends at most 200 MB"),
    ],
)
def test_past_a_limit_comes_a_refusal_that_names_it(table, monkeypatch, limit, most, words):
    monkeypatch.setattr(limits, limit, most)
    assert words in send(table.gm, zipped(VAULT)).text
    assert not NotesImport.objects.exists()


def test_a_zip_with_an_endless_list_is_refused_before_the_list_is_read(table, monkeypatch):
    monkeypatch.setattr(sources, "_LISTING_BYTES", 1000)
    assert "at most 20,000 files" in send(table.gm, zipped(many(50))).text


@pytest.mark.slow
def test_one_undo_takes_back_every_write_in_few_queries_and_a_redo_restores_them(table):
    batch = bring_in(table.gm, many(150))
    do(table.gm, remove, on_file(table.gm)["Note 7"])
    assert [each.event for each in cards.log_of(table.gm)[:2]] == [
        "record.removed",
        "notes.imported",
    ]

    with CaptureQueriesContext(connection) as queries:
        assert post(table.gm, "undo", batch.entry).status_code == 200

    assert on_file(table.gm) == {}
    assert len(queries) < 200
    assert cards.card(table.last_entry, table.gm).changes == []
    assert "This import was undone" in report_of(table.gm, batch)
    do(table.gm, undo, table.last_entry)
    assert len(on_file(table.gm)) == 149


def test_it_shows_its_progress_and_an_undo_stops_it(table):
    batch = preview(table.gm, many(50))
    post(table.gm, "file_notes", batch.key)
    work(chunks=1)
    batch.refresh_from_db()
    assert '<progress max="50" value="20">' in report_of(table.gm, batch)
    assert "Other notes are being imported" in send(table.gm, zipped(VAULT)).text

    post(table.gm, "undo", batch.entry)
    work()

    assert on_file(table.gm) == {}
    assert len(skipped(batch)) == 30
    assert len(outcomes(bring_in(table.gm, many(50)))) == len(on_file(table.gm)) == 50


def test_a_failed_import_goes_on_from_where_it_was(table, monkeypatch):
    batch = preview(table.gm, many(30))
    post(table.gm, "file_notes", batch.key)
    work(chunks=1)
    with monkeypatch.context() as broken:
        broken.setattr(filing, "compare", None)
        work()
    assert "could not be finished" in report_of(table.gm, batch)

    post(table.gm, "retry_job", Job.objects.get(state="failed").key)
    work()

    assert list(outcomes(batch).values()) == ["new"] * 30
    assert len(on_file(table.gm)) == 30


def test_an_upload_or_a_go_ahead_that_comes_twice_counts_once(table):
    client = client_for(table.gm, headers={"HX-Request": "true", "Submission-Key": "a" * 10})
    first, second = (
        client.post(at(table.gm, "import_notes"), {"file": SimpleUploadedFile("A.md", b"a")})
        for _ in range(2)
    )
    batch = NotesImport.objects.get()
    assert first["HX-Redirect"] == second["HX-Redirect"] == batch.get_absolute_url()
    work()

    statuses = [
        post(table.gm, route, batch.key).status_code
        for route in ("file_notes", "file_notes", "discard_notes")
    ]
    work()

    assert (statuses, list(on_file(table.gm))) == ([200, 422, 422], ["A"])


def test_an_old_previews_button_does_not_import_a_newer_upload(table):
    old = preview(table.gm, VAULT)
    preview(table.gm, many(1))
    assert post(table.gm, "file_notes", old.key).status_code == 404


def test_a_name_taken_since_the_preview_is_not_doubled(table):
    batch = preview(table.gm, {"Oda.md": "Theirs."})
    do(table.gm, open_dossier, "person", "Oda", "Ours.")

    go_ahead(table.gm, batch)

    assert [each.text for each in on_file(table.gm).values()] == ["Ours."]
    assert "already has a dossier" in skipped(batch)["Oda.md"]


def test_a_players_upload_is_refused_and_stores_nothing(table):
    assert send(table.jo, zipped(VAULT)).status_code == 403
    assert not NotesImport.objects.exists()
