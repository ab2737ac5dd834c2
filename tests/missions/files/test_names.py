"""Names, folders, aliases and tags, and finding dossiers by them."""

import json

import pytest

from campaign import limits
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.reading.audiences import TABLE
from missions.demo.stage import do
from missions.files.dossiers.labels import labels_in
from missions.files.dossiers.operations import open_dossier
from missions.models import Dossier, Tie
from rules.refusal import Refusal
from tests.missions.files.test_dossiers import post, read
from tests.support.table import client_for
from tests.support.visits import at, get

pytestmark = pytest.mark.django_db


def note(seat, name, text="", folder="", audience=TABLE, sort="note"):
    return do(seat, open_dossier, sort, name, text, audience=audience, folder=folder)


def listed(seat, **query):
    return [each.name for each in get(seat, "dossiers", **query).context["listings"]]


def suggested(seat, name, **query):
    return json.loads(read(seat, "dossier_names", name=name, **query))["names"]


@pytest.mark.parametrize(("first", "second"), [("мой", "мои"), ("Peña", "Pena")])
def test_names_that_differ_by_an_accent_are_two_and_the_exact_one_comes_first(table, first, second):
    for name in (first, second):
        assert post(table.gm, "new_dossier", name=name, sort="note").status_code == 200

    assert listed(table.gm, name=first.lower()) == [first, second]
    assert listed(table.gm, name=second.lower()) == [second, first]
    found = get(table.gm, "search", q=second.lower()).text
    assert all(each.key in found for each in Dossier.objects.all())


def test_a_name_may_be_used_once_in_each_folder(table):
    def new(name, folder):
        return post(table.gm, "new_dossier", name=name, sort="note", folder=folder).text

    new("Tom O’Dare", " /Cast / Police/ ")
    new("Tom O’Dare", "")
    assert "already a dossier called tom o&#x27;dare in cast/police" in new(
        "tom o'dare", "cast/police"
    )
    assert "at most 500" in new("Tom", "x" * (limits.FOLDER + 1))
    filed, loose = Dossier.objects.all()
    assert (filed.folder, loose.folder) == ("Cast/Police", "")
    with pytest.raises(Refusal, match="already"):
        do(table.gm, set_value, loose, "folder", "Cast/Police")


def test_an_undo_cannot_move_a_dossier_in_beside_its_namesake(table):
    oda = note(table.gm, "Oda", folder="Cast")
    do(table.gm, set_value, oda, "folder", "Dead")
    moved = table.last_entry
    other = note(table.gm, "Oda", folder="Cast")
    with pytest.raises(Refusal, match="Oda in Cast"):
        do(table.gm, undo, moved)
    do(table.gm, remove, other)
    do(table.gm, undo, moved)
    assert Dossier.objects.get(archived=False).folder == "Cast"


def test_the_list_filters_by_sort_folder_and_tag(table):
    gm = table.gm
    note(gm, "Oda", "---\ntags: [npc/police]\naliases: [The Clerk]\n---\nA clerk.", "Cast/Police")
    note(gm, "Ilse", "A #NPC, and `#code`.", "Cast", sort="person")
    castle = note(gm, "Castle", "#npcs", "Castles")

    assert listed(gm, folder="cast") == listed(gm, tag="npc") == ["Ilse", "Oda"]
    assert listed(gm, folder="Cast/Police") == listed(gm, name="clerk") == ["Oda"]
    assert listed(gm, tag="npc", sort="person") == ["Ilse"]
    assert listed(gm, tag="code") == []
    menus = get(gm, "dossiers", folder="CAST").context
    assert menus["folders"] == [("Cast", True), ("Cast/Police", False), ("Castles", False)]
    assert [tag.lower() for tag, _ in menus["tags"]] == ["npc", "npc/police", "npcs"]

    do(gm, set_value, castle, "text", "#ruin")
    assert (listed(gm, tag="ruin"), listed(gm, tag="npcs")) == (["Castle"], [])
    do(gm, undo, table.last_entry)
    assert (listed(gm, tag="ruin"), listed(gm, tag="npcs")) == ([], ["Castle"])


def test_folders_aliases_and_tags_are_the_keepers_alone(table):
    gm, jo = table.gm, table.jo
    oda = note(gm, "Oda", "---\ntags: moles\naliases: Kestrel\n---\nA clerk.", "Traitors")
    do(gm, set_value, oda, "folder", "Traitors/Paid")
    note(jo, "Hunch", "#mine", "Guesses")

    pages = (
        read(jo, "dossiers") + read(jo, "dossier", oda) + read(jo, "log") + read(jo, "new_dossier")
    )
    assert not any(word in pages for word in ("moles", "Kestrel", "Traitors"))
    assert (
        client_for(jo).get(at(jo, "value", "dossier", oda.key), {"path": "folder"}).status_code
        == 404
    )
    assert listed(jo, tag="moles") == listed(jo, folder="Traitors") == listed(jo, name="kes") == []
    assert listed(jo, folder="Guesses", tag="mine") == listed(gm, tag="mine") == ["Hunch"]
    assert "Guesses" not in read(table.tom, "dossiers")
    for tried in ("Kestrel", "Traitors/Paid/Oda", "Wrong/Oda"):
        found = "No dossier" not in post(jo, "add_tie", oda, label="is", other=tried).text
        assert found == tried.endswith("Oda")


def test_suggestions_tell_namesakes_apart_and_turn_an_alias_into_words(table):
    gm, jo = table.gm, table.jo
    hub = note(gm, "Hub")
    note(gm, "Oda", "---\naliases:\n  - The Clerk\n---\n", "Cast")
    ship = note(gm, "Oda", folder="Ships")

    assert suggested(gm, "oda") == suggested(gm, "oda", link=1) == ["Cast/Oda", "Ships/Oda"]
    assert suggested(gm, "clerk", link=1) == ["Cast/Oda|The Clerk"]
    assert (suggested(jo, "oda"), suggested(jo, "oda", link=1)) == (["Oda", "Oda (2)"], ["Oda"])
    post(jo, "add_tie", hub, label="owns", other="Oda (2)")
    post(gm, "add_tie", hub, label="sank", other="Ships/Oda")
    assert [each.target for each in Tie.objects.all()] == [ship, ship]


@pytest.mark.parametrize(
    ("matter", "aliases", "tags"),
    [
        ("aliases: The Clerk\ntags: a, b/ c", ["The Clerk"], ["a", "b", "c"]),
        ("Alias: ['Brill, Oda', 7, null]\ntag: ['#A', a]", ["Brill, Oda", "7"], ["A"]),
        ('aliases: ["\\0", " "]\ntags:', [], []),
        ("aliases: [unclosed", [], []),
    ],
)
def test_aliases_and_tags_are_read_however_they_are_listed(matter, aliases, tags):
    assert labels_in(f"---\n{matter}\n---\nText.") == (aliases, tags)
