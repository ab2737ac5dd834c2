"""Where links lead, and how they hold through renames, reveals, undo and archives."""

import html
import re

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.log.values.typing import edit_text
from campaign.models import Entry, Seat
from campaign.reading.audiences import GM, TABLE, only
from campaign.texts.markdown import anchor_of
from campaign.texts.reveals.operations import reveal_passage
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, reveal
from missions.models import Dossier, TextLink
from tests.archives.files import CAMPAIGN_V1, contents, exported, imported
from tests.missions.files.test_dossiers import post, read
from tests.missions.files.test_names import note, suggested
from tests.support.table import client_for
from tests.support.visits import get

pytestmark = pytest.mark.django_db


def written(seat, dossier):
    return re.search(r'(?s)class="written">(.*?)</div>', read(seat, "dossier", dossier))[1]


def leads(seat, dossier):
    """The key that each link in its text leads to, or None."""
    found = re.findall(r'href="[^"]*/(\w{12})/[^"/]*"|class="unfiled"', written(seat, dossier))
    return [each or None for each in found]


def mentions(seat, dossier):
    return [each.name for each in get(seat, "dossier", dossier.key).context["mentions"]]


def rename(seat, dossier, name):
    do(seat, set_value, dossier, "name", name)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("Oda Brill", "[[Cast/Oda Brill]]", "Oda Brill"),
        ("Oda Brill", "[[Oda Brill#Habits]]", "Oda Brill › Habits"),
        ("Oda Brill", "[[cast/oda brill.md#^a1]]", "oda brill"),
        ("Oda Brill", "[Oda](Cast/Oda%20Brill.md)", "Oda"),
        ("Oda Brill", "[Oda](../Cast/Oda%20Brill.md#Habits)", "Oda"),
        ("Oda Brill", "| Who |\n|---|\n| [[Oda Brill\\|Oda]] |", "Oda"),
        ("Tom O’Dare", "[[Tom O'Dare]]", "Tom O'Dare"),
        ('"Ace" -- Jr...', "[[“Ace” — Jr…]]", "“Ace” — Jr…"),
        ("Jean‑Luc \N{SPIDER}\ufe0f", "[[Jean-Luc\xa0\N{SPIDER}]]", "Jean-Luc\xa0\N{SPIDER}"),
        ("Agent#9", "[[Agent#9]]", "Agent#9"),
        ("AC/DC", "[[Cast/AC/DC]]", "AC/DC"),
    ],
)
@pytest.mark.parametrize("folder", ["", "World/Cast"])
def test_a_link_as_people_write_it_leads_to_its_dossier_and_follows_it(
    table, name, text, words, folder
):
    page = note(table.gm, "Page", text)
    target = note(table.gm, name, folder=folder)

    assert leads(table.jo, page) == [target.key]
    assert f">{words}</a>" in html.unescape(written(table.jo, page))
    rename(table.gm, target, "Someone else")
    assert leads(table.jo, page) == [target.key]
    assert mentions(table.jo, target) == ["Page"]


@pytest.mark.parametrize(
    "name",
    [
        "A [b]",
        "]]",
        "A | b",
        "A || b",
        "#9",
        "a/b/c",
        "50%% off",
        "`x`",
        "<!-- x",
        "a\\",
        "x.md",
        "A (b)",
        "^up",
        "*a*",
    ],
)
def test_any_name_can_be_linked_to_as_it_is_suggested(table, name):
    target = note(table.gm, name)
    (link,) = suggested(table.gm, name, link=1)
    page = note(table.gm, "Page", f"See [[{link}]].")
    rename(table.gm, target, "Plain")
    assert leads(table.jo, page) == [target.key]


def test_code_and_comments_link_to_nothing(table):
    oda = note(table.gm, "Oda Brill")
    page = note(table.gm, "Page", "`[[Oda Brill]]` %%[[Oda Brill]]%%")
    assert (leads(table.jo, page), mentions(table.jo, oda)) == ([], [])


def test_a_link_in_a_secret_passage_is_a_mention_only_to_its_readers(table):
    oda = note(table.gm, "Oda")
    note(table.gm, "Page", "A clerk.\n\n> [!secret]\n> Pays [[Oda]].")
    assert (mentions(table.gm, oda), mentions(table.jo, oda)) == (["Page"], [])


def test_an_exact_name_wins_even_if_it_comes_later(table):
    page = note(table.gm, "Page", "[[Peña]] [[pena]]")
    tilde = note(table.gm, "Peña")
    assert leads(table.jo, page) == [tilde.key, tilde.key]
    note(table.jo, "Pena")  # a player cannot take the GM's link over
    assert leads(table.jo, page) == [tilde.key, tilde.key]
    plain = note(table.gm, "Pena")
    assert leads(table.jo, page) == [tilde.key, plain.key]


def test_namesakes_are_told_apart_by_folder_and_else_the_nearest_is_meant(table):
    one, two = (note(table.gm, "Plan", folder=each) for each in ("Arc 1", "Arc 2"))
    page = note(
        table.gm, "Page", "[[Plan]] [[Arc 1/Plan]] [[Arc 3/Plan]] [a](../Arc%201/Plan.md)", "Arc 2"
    )
    do(table.gm, set_value, one, "folder", "Done")
    assert leads(table.jo, page) == [two.key, one.key, None, one.key]


def test_the_order_of_an_import_does_not_decide_between_namesakes(table):
    def bring(write, cause, **columns):
        draft = write.entry("dossier.opened", "", "imports", cause=cause)
        return draft.create(Dossier(sort="note", **columns))

    do(table.gm, bring, "", name="Plan", folder="Arc 1")
    first = table.last_entry.key
    page = do(table.gm, bring, first, name="Page", folder="Arc 2", text="[[Plan]]")
    near = do(table.gm, bring, first, name="Plan", folder="Arc 2")
    assert leads(table.gm, page) == [near.key]


def test_a_link_follows_a_rename_that_came_before_the_reveal(table):
    mole = note(table.gm, "Kestrel", audience=GM)
    page = note(table.gm, "Page", "Fears [[Kestrel]].")
    before = read(table.jo, "dossier", page)
    rename(table.gm, mole, "The gardener")
    assert read(table.jo, "dossier", page) == before

    do(table.gm, reveal, mole, only(table.jo))
    assert (leads(table.jo, page), leads(table.tom, page)) == ([mole.key], [None])


def test_reusing_a_name_redirects_no_old_link(table):
    gm, rusk = table.gm, note(table.gm, "Rusk")
    old = note(gm, "Old", "[[Rusk]]")
    rename(gm, rusk, "Colonel Rusk")
    son = note(gm, "Rusk")
    do(gm, edit_text, old, "text", "Fears [[Rusk]].", "[[Rusk]]")
    new = note(gm, "New", "[[Rusk]]")

    assert (leads(table.jo, old), leads(table.jo, new)) == ([rusk.key], [son.key])
    assert (mentions(gm, rusk), mentions(gm, son)) == (["Old"], ["New"])


def test_a_deleted_link_comes_back_as_it_was_by_undo_and_afresh_by_typing(table):
    gm, rusk = table.gm, note(table.gm, "Rusk")
    page = note(gm, "Page", "[[Rusk]]")
    rename(gm, rusk, "Colonel Rusk")
    for text in ("", "Cut and pasted: [[Rusk]]"):
        do(gm, set_value, page, "text", text)
    assert leads(gm, page) == [rusk.key]

    son = note(gm, "Rusk")
    do(gm, set_value, page, "text", "")
    assert mentions(gm, rusk) == []
    do(gm, undo, table.last_entry)
    assert leads(gm, page) == [rusk.key]
    for text in ("", "[[Rusk]]"):
        do(gm, set_value, page, "text", text)
    assert leads(gm, page) == [son.key]


def test_undoing_a_rename_unties_only_the_links_that_it_caught(table):
    gm, pavel = table.gm, note(table.gm, "Pavel")
    earlier = note(gm, "Earlier", "[[Kestrel]]")
    rename(gm, pavel, "Kestrel")
    renamed = table.last_entry
    later = note(gm, "Later", "[[Kestrel]]")

    do(gm, undo, renamed)
    assert (leads(gm, earlier), leads(gm, later)) == ([None], [pavel.key])
    do(gm, undo, table.last_entry)
    rename(gm, pavel, "The gardener")
    assert leads(gm, earlier) == [pavel.key]


def test_a_link_to_a_shredded_dossier_takes_its_successor_until_it_is_restored(table):
    gm, first = table.gm, note(table.gm, "Rusk")
    page = note(gm, "Page", "[[Rusk]]")
    do(gm, remove, first)
    shredded = table.last_entry
    assert leads(gm, page) == [None]
    second = note(gm, "Rusk")
    rename(gm, second, "Young Rusk")
    assert leads(gm, page) == [second.key]
    do(gm, undo, shredded)
    assert leads(gm, page) == [first.key]


def test_a_players_guess_at_a_secret_name_unmasks_nobody(table):
    gm, jo = table.gm, table.jo
    mole, ring = note(gm, "Kestrel", audience=GM), note(gm, "Ring", audience=GM)
    page = note(jo, "Guesses", "[[Kestrel]] [[Ring]]")
    do(gm, set_value, page, "text", "[[Kestrel]] [[Ring]] Warm.")
    assert leads(gm, page) == [mole.key, ring.key]

    do(gm, reveal, mole, TABLE)  # by mistake
    do(gm, undo, table.last_entry)
    rename(gm, mole, "The gardener")
    for each in (mole, ring):
        do(gm, reveal, each, TABLE)
    rename(gm, ring, "The Ninth")
    assert leads(jo, page) == [None, ring.key]


def test_a_secret_namesake_makes_no_difference_to_a_players_links(table):
    gm, jo = table.gm, table.jo
    note(gm, "Kestrel", audience=GM)
    own = [note(jo, "Kestrel"), note(jo, "Heron")]
    page = note(gm, "Page", "[[Kestrel]] [[Heron]]")
    for number, each in enumerate(own):
        rename(jo, each, f"Bird {number}")
    assert leads(jo, page) == [each.key for each in own]


def test_an_alias_leads_only_its_keepers_to_a_dossier(table):
    page = note(table.gm, "Page", "[[Kestrel]]")
    oda = note(table.gm, "Oda", "---\naliases: [Kestrel]\n---\nA clerk.")
    assert (leads(table.gm, page), mentions(table.gm, oda)) == ([oda.key], ["Page"])
    assert (leads(table.jo, page), mentions(table.jo, oda)) == ([None], [])


def test_a_link_to_nothing_offers_its_writer_and_the_gm_to_create_it(table):
    gm, jo = table.gm, table.jo

    def offers(seat, page):
        return [html.unescape(each) for each in re.findall(r'hx-get="(.*?)"', written(seat, page))]

    page = note(gm, "Page", "[[Cast/Oda Brill#Habits|a clerk]] [[Annex]]", "Places")
    forms = [client_for(gm).get(each).context["form"].initial for each in offers(gm, page)]
    assert forms == [{"name": "Oda Brill", "folder": "Cast"}, {"name": "Annex", "folder": "Places"}]
    assert offers(jo, page) == []
    post(gm, "new_dossier", sort="person", **forms[0])
    assert leads(gm, page) == [Dossier.objects.get(name="Oda Brill").key, None]

    own = note(jo, "Hunch", "[[Kestrel]]")
    before = offers(jo, own)
    assert (len(before), len(offers(gm, own)), offers(table.tom, own)) == (1, 1, [])
    note(gm, "Kestrel", audience=GM)
    assert offers(jo, own) == before


def test_ties_go_along_in_an_archive(table):
    rusk = note(table.gm, "Rusk")
    page = note(table.gm, "Page", "[[Rusk]]")
    rename(table.gm, rusk, "Colonel Rusk")
    note(table.gm, "Rusk")
    assert leads(imported(exported(table.campaign)), page) == [rusk.key]


def test_the_links_of_the_first_release_keep_their_targets_and_their_secrets():
    file = contents(CAMPAIGN_V1.read_bytes()) | {"exported_at": "2026-01-01T00:00:00+00:00"}
    pavel, ninth = file["records"]["dossier"]
    pavel["text"] = "#driver [[Paul]] [[Kestrel]] [[The Ninth]]"
    changes = file["records"]["entry"][-1]["changes"]
    for row, was, audience in ((pavel, "Paul", TABLE), (ninth, "Kestrel", GM)):
        renamed = {
            "verb": "set",
            "record_type": "dossier",
            "record_key": row["key"],
            "path": "name",
        }
        changes.append(
            renamed | {"before": was, "after": row["name"], "text": "", "audience": audience}
        )

    gm = imported(file)
    page = Dossier.objects.get(name="Pavel")
    rename(gm, Dossier.objects.get(name="The Ninth"), "The Tenth")
    assert leads(Seat.objects.get(name="Jo"), page) == [page.key, None, ninth["key"]]
    assert page.tags == ["driver"]


def test_a_write_takes_as_many_queries_for_a_thousand_links_as_for_one(
    table, django_assert_max_num_queries
):
    hub = note(table.gm, "Hub")
    text = " ".join(f"[[Hub#{number}]]" for number in range(1000))
    with django_assert_max_num_queries(40):
        page = note(table.gm, "Page", text)
    with django_assert_max_num_queries(40):
        do(table.gm, set_value, page, "text", "")
    assert TextLink.objects.filter(leads_to=hub.key, present=False).count() == 1000
    assert Entry.objects.latest("stamp").changes.count() == 1


def test_a_link_leads_to_a_heading_only_for_those_who_read_it(table):
    text = "[[#Mole|below]]\n## Habits\n> [!secret]\n> ## Mole"
    oda = do(table.gm, open_dossier, "person", "Oda", text, audience=TABLE)
    text = "[[Oda#Habits|she]] [[Oda#Mole|her]]"
    karl = do(table.gm, open_dossier, "person", "Karl", text, audience=TABLE)

    def anchors(seat):
        pages = read(seat, "dossier", oda) + read(seat, "dossier", karl)
        return re.findall(r'#(h-\w+)"', pages)

    habits, mole = anchor_of("Habits"), anchor_of("Mole")
    assert anchors(table.jo) == [habits]
    do(table.gm, reveal_passage, oda, "text", *oda.passages_of("text"), table.jo.key)
    assert anchors(table.jo) == [mole, habits, mole]
    assert anchors(table.tom) == [habits]
