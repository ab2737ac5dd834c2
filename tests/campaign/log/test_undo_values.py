"""Undo ends where the standing entries would, and asks only when that is not the whole answer."""

import pytest

from campaign.house.operations import set_table
from campaign.log.cards import card
from campaign.log.undo import Contested, undo
from campaign.log.values.edits import history, set_value, step
from campaign.models import Campaign, Change
from campaign.reading.audiences import TABLE
from characters.actions.effects import apply_effects
from characters.gear.operations import add_item, hand_over
from characters.models import Character, Item, OpenQuestion
from missions.demo.stage import act, answer, do
from missions.running.operations import start_mission
from rules.effects import Harm
from rules.refusal import Refusal
from tests.support.table import concerns_of, insist, now
from tests.support.visits import get, post

LIGHT = 2


def harm(table, levels):
    do(
        table.gm,
        lambda w: apply_effects(
            w.entry("damage.resolved", "Vera", "is hit", audience=TABLE),
            [Harm(table.vera.key, levels)],
        ),
    )
    return table.last_entry


def kill_vera(table, fate="dead"):
    """With a light wound on top of a serious one. Gives the first hit."""
    first, gun = harm(table, 3), table.guard.items.get(name="Glock 17")
    aim = {"subject": gun.key, "target": table.vera.key}
    act(table.gm, table.guard, "attack", "5 2", "6 4", "5 3 2", *[fate] * bool(fate), **aim)
    return first


def wound(table):
    return now(table.vera).wounds["body"]


def notes(table):
    return Character.objects.get(pk=table.vera.pk).notes


def write_notes(table, *versions):
    entries = []
    for text in versions:
        do(table.jo, set_value, table.vera, "notes", text)
        entries.append(table.last_entry)
    return entries


def test_hit_healed_and_hit_again_is_still_light_without_the_first_hit(table):
    first, _, _ = harm(table, LIGHT), harm(table, -LIGHT), harm(table, LIGHT)
    do(table.gm, undo, first)
    assert wound(table) == LIGHT
    (said,) = card(table.last_entry, table.gm).lines
    assert said.line.text == "Vera: Wounds stays at Light"


def test_hit_and_healed_is_unhurt_without_either(table):
    for entry in (harm(table, LIGHT), harm(table, -LIGHT)):
        do(table.gm, undo, entry)
    assert wound(table) == 0


def test_a_spend_from_before_a_refill_gives_nothing_back(table):
    deceit = table.vera.resources.get(name="deceit")
    do(table.jo, step, deceit, "value", -1)
    spend = table.last_entry
    do(table.gm, start_mission, generate=False)
    do(table.jo, step, deceit, "value", -1)
    do(table.jo, undo, spend)
    assert now(table.vera).points("deceit") == 6


def test_healing_the_unhurt_is_not_told_but_counts_once_the_hit_is_restored(table, pushed):
    do(table.gm, undo, harm(table, LIGHT))
    undone, sent = table.last_entry, len(pushed(table.jo))
    healing = harm(table, -1)
    assert card(healing, table.gm).changes == []
    assert not history(table.vera.wounds.get(), "level").filter(entry=healing)
    assert "vitals-" not in pushed(table.jo)[sent:]

    do(table.gm, undo, undone)
    assert wound(table) == LIGHT - 1


def test_a_step_keeps_the_bounds_that_it_met(table):
    deceit = table.vera.resources.get(name="deceit")
    do(table.jo, step, deceit, "value", -1)
    spend = table.last_entry
    do(table.jo, step, deceit, "value", 1)
    do(table.gm, set_value, deceit, "maximum", 9)
    do(table.jo, undo, spend)
    assert now(table.vera).points("deceit") == 9


@pytest.mark.parametrize(("choice", "status"), [("back", "active"), ("stays", "dead")])
def test_the_gm_says_whether_the_dead_return_when_their_harm_is_no_longer_fatal(
    table, choice, status
):
    first = kill_vera(table)
    (concern,) = concerns_of(table.gm, first)
    assert dict(concern.choices) == {"back": "Back in play", "stays": "Stays dead"}
    assert (wound(table), now(table.vera).status) == (5, "dead")

    insist(table.gm, first, lambda concern: choice)
    assert (wound(table), now(table.vera).status) == (LIGHT, status)
    do(table.gm, undo, Change.objects.get(record_key=first.key, path="undone").entry)
    assert (wound(table), now(table.vera).status) == (5, "dead")


def test_a_fate_is_no_longer_asked_once_the_harm_is_not_fatal(table):
    first = kill_vera(table, fate="")
    assert OpenQuestion.objects.count() == 1
    do(table.gm, undo, first)
    assert not OpenQuestion.objects.exists()


def test_undoing_the_healing_that_saved_someone_asks_their_fate(table):
    _, healing, _ = harm(table, 3), harm(table, -3), harm(table, 3)
    (concern,) = concerns_of(table.gm, healing)
    assert "fatal harm" in concern.text

    insist(table.gm, healing)
    undone = table.last_entry
    answer(table.gm, "dead")
    do(table.gm, undo, undone)
    assert (wound(table), now(table.vera).status) == (3, "active")


def test_a_status_that_was_changed_back_offers_no_choice_between_equals(table):
    do(table.gm, set_value, table.vera, "status", "captured")
    captured = table.last_entry
    do(table.gm, set_value, table.vera, "status", "active")
    do(table.gm, undo, captured)
    assert now(table.vera).status == "active"


def test_an_old_edit_comes_out_of_a_text_and_later_words_stay(table):
    _, middle, _ = write_notes(
        table, "The van is red.", "The van is red. Pavel drives.", "A van is red. Pavel drives."
    )
    do(table.jo, undo, middle)
    assert notes(table) == "A van is red."
    do(table.jo, undo, table.last_entry)
    assert notes(table) == "A van is red. Pavel drives."


@pytest.mark.parametrize(("choice", "colour"), [("keep", "green"), ("put_back", "red")])
def test_words_that_were_rewritten_since_are_the_gms_to_choose(table, choice, colour):
    _, blue, _ = write_notes(table, *(f"The van is {each}." for each in ("red", "blue", "green")))
    assert "Ask the GM" in post(table.jo, "undo", blue.key).text
    (concern,) = concerns_of(table.gm, blue)
    assert [text for _, text in concern.versions] == ["The van is green.", "The van is red."]

    insist(table.gm, blue, lambda concern: choice)
    assert notes(table) == f"The van is {colour}."


def test_a_change_to_a_house_table_takes_the_later_ones_that_hold_it(classified):
    gm, default = classified.gm, Campaign.objects.get().game.house.further_target_penalty
    do(gm, set_table, "further_target_penalty", default + 1)
    first = classified.last_entry
    do(gm, set_table, "further_target_penalty", default + 2)
    assert concerns_of(gm, first)[0].entries == (classified.last_entry,)
    insist(gm, first)
    assert Campaign.objects.get().game.house.further_target_penalty == default


def test_a_player_cannot_undo_what_another_now_has(table):
    notebook = do(table.jo, add_item, table.vera, "Notebook")
    taken = table.last_entry
    do(table.jo, hand_over, notebook, table.miles)
    for entry in (taken, table.last_entry):
        with pytest.raises(Refusal, match="not yours to change now"):
            do(table.jo, undo, entry)
    assert Item.objects.get(name="Notebook", archived=False).character == table.miles
    assert concerns_of(table.gm, taken)[0].text == "Miles has Notebook now, and loses it."


def test_a_player_cannot_undo_an_edit_to_an_agent_that_is_no_longer_theirs(table):
    (edit,) = write_notes(table, "Mine.")
    do(table.gm, set_value, table.vera, "player", table.tom.key)
    with pytest.raises(Refusal, match="not yours to change now"):
        do(table.jo, undo, edit)


def test_a_players_consent_is_not_the_gms(table):
    _, blue, _ = write_notes(table, "red", "blue", "green")
    with pytest.raises(Contested) as shown:
        do(table.gm, undo, blue)
    answers = {"seen": shown.value.digest, shown.value.concerns[0].name: "put_back"}
    assert post(table.jo, "undo", blue.key, **answers).status_code == 422
    assert notes(table) == "green"


def test_the_dialog_asks_again_if_play_has_moved_on_or_nothing_was_chosen(table):
    _, blue, _ = write_notes(table, "red", "blue", "green")
    form = post(table.gm, "undo", blue.key, reason="A slip").context["form"]
    (choice,) = form.fields.keys() - {"seen", "reason"}
    sent = {"seen": form["seen"].value(), "reason": form["reason"].value()}
    assert "Choose one." in post(table.gm, "undo", blue.key, **sent).text

    write_notes(table, "yellow")
    again = post(table.gm, "undo", blue.key, **sent, **{choice: "put_back"})
    assert ("Play has moved on" in again.text, notes(table)) == (True, "yellow")

    sent["seen"] = again.context["form"]["seen"].value()
    post(table.gm, "undo", blue.key, **sent, **{choice: "put_back"})
    assert (notes(table), "A slip" in get(table.gm, "log").text) == ("red", True)
