"""Texts that several people edit, in boxes that save themselves and in forms."""

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.log.values.typing import edit_text
from campaign.models import Entry
from characters.gear.operations import add_item
from characters.models import Character
from missions.demo.stage import do
from tests.support.table import client_for
from tests.support.visits import at, get

BASE = "Rusk drinks at the Slavia."


@pytest.fixture
def vera(table):
    do(table.gm, set_value, table.vera, "notes", BASE)
    return table.vera


def notes(vera):
    return Character.objects.get(pk=vera.pk).notes


def send(seat, route, vera, path="notes", **data):
    address = f"{at(seat, route, 'character', vera.key)}?path={path}"
    return client_for(seat, headers={"HX-Request": "true"}).post(address, data)


def versions(seat, vera):
    return get(seat, "value", "character", vera.key, path="notes")


def type_out(seat, vera, *texts):
    for text in texts:
        do(seat, edit_text, vera, "notes", text, notes(vera))


def test_two_who_each_add_a_sentence_keep_both(table, vera):
    for seat, sentence in [(table.gm, "He lies."), (table.jo, "He limps.")]:
        assert send(seat, "text", vera, base=BASE, value=f"{BASE} {sentence}").status_code == 200
    assert notes(vera) == f"{BASE} He lies. He limps."


def test_an_overlap_offers_both_and_is_in_the_history_whatever_is_chosen(table, vera):
    send(table.gm, "text", vera, base=BASE, value="Rusk drinks at the Arco.")
    clash = send(table.jo, "text", vera, base=BASE, value="Rusk drinks at the Louvre.")

    assert (clash.status_code, notes(vera)) == (409, "Rusk drinks at the Arco.")
    assert clash.json() == {
        "now": "Rusk drinks at the Arco.",
        "theirs": "Rusk drinks at the Arco.",
        "mine": "Rusk drinks at the Louvre.",
        "text": "Rusk drinks at the Arco Louvre.",
    }
    assert "at the Louvre." in versions(table.jo, vera).text


def test_two_names_are_never_made_into_a_third(table, vera):
    send(table.gm, "text", vera, "role", base="", value="Nurse")
    assert send(table.jo, "text", vera, "role", base="", value="Spy").status_code == 409


def test_nobody_clashes_with_their_own_earlier_save(table, vera):
    type_out(table.jo, vera, "Rusk drinks at the Arco.")
    from_another_phone = send(table.jo, "text", vera, base=BASE, value="Rusk drinks at the Louvre.")
    assert (from_another_phone.status_code, notes(vera)) == (200, "Rusk drinks at the Louvre.")
    assert "at the Arco." in versions(table.jo, vera).text


def test_a_sitting_is_one_entry_and_drops_only_versions_that_another_holds(table, vera):
    entries = Entry.objects.count()
    type_out(table.jo, vera, f"{BASE} He", f"{BASE} He limps.", f"{BASE} He", "", "Gone.")

    assert Entry.objects.count() == entries + 1
    kept = [each.version for each in versions(table.jo, vera).context["past"]]
    assert kept[:2] == [f"{BASE} He limps.", BASE]
    do(table.jo, undo, table.last_entry)
    assert notes(vera) == BASE


def test_a_save_without_its_text_clears_nothing(table, vera):
    assert send(table.jo, "text", vera, base=BASE).status_code == 422
    send(table.jo, "value", vera, reason="A slip")
    assert notes(vera) == BASE


def test_a_texts_dialog_merges_too_and_asks_before_it_replaces(table, vera):
    shown = versions(table.jo, vera).context["form"].shown
    type_out(table.gm, vera, "Rusk drinks at the Arco.")

    asked = send(table.jo, "value", vera, value="Rusk drinks at the Louvre.", shown=shown)
    assert "changed this to “Rusk drinks at the Arco.”" in asked.text
    send(table.jo, "value", vera, value=f"Careful. {BASE}", shown=shown)
    assert notes(vera) == "Careful. Rusk drinks at the Arco."
    send(
        table.jo, "value", vera, value="Mine.", shown=versions(table.jo, vera).context["form"].shown
    )
    assert notes(vera) == "Mine."


def test_a_changed_text_is_pushed_to_those_who_may_edit_it(table, pushed):
    pushed.addresses = lambda seat: [at(seat, "gear", table.vera.key)]
    radio = do(table.jo, add_item, table.vera, "Radio")
    do(table.gm, set_value, radio, "description", "It hums.")
    do(table.gm, set_value, radio, "gm_note", "It is bugged.")
    box = f'"text-{radio.key}-description" value="It hums."'
    assert [box in pushed(seat) for seat in (table.gm, table.jo, table.tom)] == [True, True, False]
    assert "bugged" not in pushed(table.jo)


def test_a_version_is_kept_though_its_letters_are_all_in_a_longer_one(table, vera):
    type_out(table.jo, vera, "Rusk is a Slav.", "")
    type_out(table.jo, vera, "Rita.", "")
    kept = [each.version for each in versions(table.jo, vera).context["past"]]
    assert {"Rusk is a Slav.", "Rita.", BASE} <= set(kept)
