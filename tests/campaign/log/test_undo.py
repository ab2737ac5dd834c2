import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value, step
from characters.gear.operations import add_item, hand_over
from characters.models import Character, Resource, Wound
from missions.demo.stage import act, do
from rules.refusal import Refusal
from tests.support.table import now


@pytest.fixture
def deceit(table):
    return Resource.objects.get(character=table.vera, name="deceit")


def shoot_vera(table):
    """A light wound."""
    gun = table.guard.items.get(name="Glock 17")
    answers = "5 2", "6 4", "5 3 2"
    return act(table.gm, table.guard, "attack", *answers, subject=gun.key, target=table.vera.key)


def test_undoing_a_hit_from_ten_entries_back_leaves_the_later_ones_standing(table, deceit):
    hit = shoot_vera(table)
    do(table.gm, step, Wound.objects.get(character=table.vera), "level", 1)
    for by in (-1, -1, -1, 1, -1, 1, -1, 1, -1):
        do(table.jo, step, deceit, "value", by)

    do(table.gm, undo, hit)

    assert now(table.vera).wounds == {"body": 1}
    assert now(table.vera).points("deceit") == 4
    assert now(table.guard).gear[0].ammo == 17
    hit.refresh_from_db()
    assert hit.undone
    assert hit.working["lines"][0]["line"]["dice"][0]["face"] == 5
    with pytest.raises(Refusal, match="already been undone"):
        do(table.gm, undo, hit)


def test_an_add_is_reversed_only_as_far_as_the_counter_goes(table, deceit):
    do(table.jo, step, deceit, "value", -1)
    spend = table.last_entry
    do(table.gm, step, deceit, "value", 1)
    do(table.gm, undo, spend)
    assert now(table.vera).points("deceit") == 7


def test_a_step_after_a_set_that_is_undone_counts_from_what_was_there_before(table, deceit):
    do(table.jo, set_value, deceit, "value", 3)
    first = table.last_entry
    do(table.jo, step, deceit, "value", -1)
    do(table.jo, undo, first)
    assert now(table.vera).points("deceit") == 6


def test_undoing_in_reverse_order_asks_nothing(table):
    entries = []
    for name in ("Vera B", "Vera C", "Vera D"):
        do(table.jo, set_value, table.vera, "name", name)
        entries.append(table.last_entry)
    for entry in reversed(entries):
        do(table.jo, undo, entry)
    assert now(table.vera).name == "Vera"


def test_an_undo_can_be_undone_but_nothing_ever_applies_twice(table):
    hit = shoot_vera(table)
    do(table.gm, undo, hit)
    do(table.gm, undo, table.last_entry)
    redo = table.last_entry
    assert now(table.vera).wounds == {"body": 2}

    do(table.gm, undo, hit)
    with pytest.raises(Refusal, match="cannot be undone"):
        do(table.gm, undo, redo)
    assert now(table.vera).wounds == {"body": 0}


def test_a_player_undoes_their_own_edit_but_no_roll_and_nobody_elses(table, deceit):
    do(table.jo, step, deceit, "value", -1)
    edit = table.last_entry
    roll = act(table.jo, table.vera, "roll", "1 1 1", subject="Sincerity", way="skill")
    for seat, entry in [(table.tom, edit), (table.jo, roll)]:
        with pytest.raises(Refusal, match="Only the GM"):
            do(seat, undo, entry)
    do(table.jo, undo, edit)
    assert now(table.vera).points("deceit") == 7


def test_making_handing_over_and_removing_are_undone(table):
    radio = do(table.jo, add_item, table.vera, "Radio")
    made = table.last_entry
    do(table.jo, hand_over, radio, table.miles)
    do(table.gm, undo, table.last_entry)
    assert [gear.name for gear in now(table.vera).gear] == ["Radio"]
    do(table.jo, undo, made)
    assert now(table.vera).gear == ()

    do(table.gm, remove, table.miles)
    assert Character.objects.get(pk=table.miles.pk).archived
    do(table.gm, undo, table.last_entry)
    assert not Character.objects.get(pk=table.miles.pk).archived


def test_a_first_point_in_a_skill_is_undone(table):
    do(table.jo, step, table.vera, "ratings/skills/Guns", 1)
    do(table.jo, undo, table.last_entry)
    assert not now(table.vera).ratings["skills"].get("Guns")
