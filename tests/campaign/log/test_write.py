from itertools import pairwise

import pytest

from campaign import limits
from campaign.keys import SECOND
from campaign.log.notes import write_note
from campaign.log.values import edits
from campaign.models import Campaign, Entry
from campaign.people.seats.operations import remove_seat
from campaign.reading.audiences import GM, TABLE
from characters.figures import figure
from characters.models import Character, Resource
from missions.demo.stage import do
from rules.refusal import Refusal
from tests.support.table import now


def deceit(table):
    return Resource.objects.get(character=table.vera, name="deceit")


def test_an_entry_holds_who_why_and_each_change_with_before_and_after(table):
    do(table.gm, edits.set_value, deceit(table), "value", 4, "A bribe")

    entry = table.last_entry
    (change,) = entry.changes.all()
    assert (entry.seat, entry.reason, str(entry)) == (table.gm, "A bribe", "Vera: Deceit 7 to 4")
    assert (change.record_type, change.record_key) == ("resource", deceit(table).key)
    assert (change.verb, change.path, change.before, change.after) == ("set", "value", 7, 4)


def test_a_refusal_halfway_leaves_nothing_behind(table):
    entries = Entry.objects.count()

    def overspend(write):
        draft = write.entry("points.spent", "Vera", "overspends")
        draft.add(deceit(table), "value", -5, whole=True)
        draft.add(deceit(table), "value", -5, whole=True)

    with pytest.raises(Refusal, match="Deceit is 2"):
        do(table.jo, overspend)
    assert (deceit(table).value, Entry.objects.count()) == (7, entries)


def test_a_record_loaded_before_another_write_loses_no_update(table):
    first, second = deceit(table), deceit(table)
    do(table.jo, edits.step, first, "value", -1)
    do(table.gm, edits.step, second, "value", -1)
    assert deceit(table).value == 5


def test_two_paths_in_one_json_field_do_not_overwrite_each_other(table):
    stale = type(table.vera).objects.get(pk=table.vera.pk)
    do(table.jo, edits.step, table.vera, "ratings/attributes/AGL", 1)
    do(table.gm, edits.step, stale, "ratings/skills/Guns", 1)
    ratings = now(table.vera).ratings
    assert (ratings["attributes"]["AGL"], ratings["skills"]["Guns"]) == (4, 1)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("notes", "a\0b", "NUL"),
        ("notes", "x" * (limits.NOTE + 1), "100,000"),
        ("name", "x" * (limits.NAME + 1), "120"),
        ("ratings/attributes/AGL", 2**70, "AGL is 1 to"),
        ("status", "undead", "Status"),
    ],
    ids=["nul", "long note", "long name", "huge number", "no such choice"],
)
def test_the_write_path_itself_refuses_what_a_database_might_not(table, path, value, cause):
    with pytest.raises(Refusal, match=cause):
        do(table.gm, edits.set_value, table.vera, path, value)


def test_a_seat_removed_while_its_request_waited_writes_nothing(table):
    do(table.gm, remove_seat, table.jo)
    with pytest.raises(Refusal, match="removed"):
        do(table.jo, edits.step, deceit(table), "value", -1)


def test_each_seat_is_sent_its_own_view_of_a_change(table, pushed):
    pushed.addresses = lambda seat: [table.vera.get_absolute_url()]
    do(table.gm, edits.set_value, table.vera, "gm_notes", "A mole")
    assert (pushed(table.jo), table.last_entry.audience) == ("", GM)

    do(table.jo, edits.step, deceit(table), "value", -1)
    assert all("Deceit</u> <b>6</b>" in pushed(each) for each in (table.jo, table.tom))
    assert ["one less" in pushed(each) for each in (table.jo, table.tom)] == [True, False]


def test_stamps_rise_and_count_nothing_when_the_clock_is_set_back(table, pushed, monkeypatch):
    hour = 3600 * SECOND
    clock = Campaign.objects.get().stamp - hour
    monkeypatch.setattr("campaign.log.stamps.now", lambda: clock)  # it does not tick, either
    monkeypatch.setattr("campaign.log.stamps.perf_counter_ns", lambda: 0)

    def open_note_after(seconds, secrets):
        nonlocal clock
        for _ in range(secrets):
            clock += seconds * SECOND // (secrets + 1)
            do(table.gm, write_note, "A mole", GM)
        clock += seconds * SECOND // (secrets + 1)
        do(table.gm, write_note, f"Note at {clock}", TABLE)
        assert f"Note at {clock}" in pushed(table.jo)
        return round(table.last_entry.stamp / SECOND, 2)

    stamps = [open_note_after(60, secrets) for secrets in (0, 0, 3)]
    assert [later - earlier for earlier, later in pairwise(stamps)] == pytest.approx(
        [30, 30], abs=0.02
    )
    assert open_note_after(3 * 3600, 0) == pytest.approx(clock / SECOND, abs=0.02)


def test_what_a_failed_write_worked_out_is_not_cached(table):
    def spend_and_fail(write):
        edits.step(write, deceit(table), "value", -1)
        assert figure(Character.objects.get(pk=table.vera.pk)).points("deceit") == before - 1
        raise Refusal("No.")

    before = deceit(table).value
    with pytest.raises(Refusal):
        do(table.jo, spend_and_fail)
    assert figure(Character.objects.get(pk=table.vera.pk)).points("deceit") == before
