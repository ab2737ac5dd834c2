import pytest
from django.urls import reverse

from campaign import limits
from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Seat
from characters.gear.operations import add_condition
from characters.models import Character, OpenQuestion
from missions.afterwards.debriefs.operations import end_mission
from missions.demo.stage import act, answer, do, fight, next_turn, stock
from missions.running import operations as missions
from missions.running.fights import operations as fights
from missions.running.fights.tracker import tracker
from rules.refusal import Refusal
from tests.support.table import client_for, now


def seen(seat):
    return tracker(Seat.objects.get(pk=seat.pk))


def order(seat):
    return [mark.name for mark in seen(seat).order]


def conditions(character):
    return [each.label for each in now(character).conditions]


def everyone(table):
    return [each.key for each in Character.on_stage(table.campaign.pk)]


def test_the_order_is_the_games_with_ties_to_the_agents_and_one_turn_for_a_group(classified):
    table = classified
    stock(table.gm, "Guard", 2)
    stock(table.gm, "Soldier", 1, "Sergeant Voss")
    do(table.gm, set_value, table.miles, "ratings/stats/Agility", 3)
    do(table.gm, fights.start_fight, everyone(table))

    marks = [(mark.name, mark.initiative) for mark in seen(table.gm).order]
    assert marks == [("Vera", 7), ("Miles", 6), ("Sergeant Voss", 6), ("Guards", 4)]
    assert [mark.initiative for mark in seen(table.jo).order] == [7, 6, None, None]


def test_a_quick_newcomer_waits_for_the_next_round(classified):
    do(classified.gm, fights.start_fight, everyone(classified))
    stock(classified.gm, "Assassin", 1, "Kestrel")
    assert (order(classified.gm)[0], seen(classified.gm).now.name) == ("Kestrel", "Vera")


def test_initiative_takes_real_dice(table):
    Seat.objects.filter(pk=table.jo.pk).update(real_dice=True)
    do(table.gm, fights.start_fight, everyone(table))
    assert order(table.gm)[-1] == "Vera"
    answer(table.jo, "6 6 6")
    assert (order(table.gm)[0], seen(table.jo).now.mine) == ("Vera", True)


def test_turns_go_round_and_the_gm_can_rearrange_them(classified):
    table = classified
    do(table.gm, fights.start_fight, everyone(table))
    do(table.gm, fights.move, table.guard.key, -1)
    assert order(table.jo) == ["Vera", "Guards", "Miles"]
    with pytest.raises(Refusal, match="already first"):
        do(table.gm, fights.move, table.vera.key, -1)

    do(table.jo, fights.end_turn, table.vera.key, 1)
    assert (seen(table.tom).now.name, seen(table.tom).next.mine) == ("Guards", True)
    do(table.gm, fights.give_turn, table.miles.key)
    do(table.tom, fights.end_turn, table.miles.key, 1)
    assert (seen(table.gm).round, seen(table.gm).now.name) == (2, "Vera")

    do(table.gm, undo, table.last_entry)
    assert (seen(table.gm).round, seen(table.gm).now.name) == (1, "Miles")


def test_two_who_end_the_same_turn_end_only_that_one(classified):
    do(classified.gm, fights.start_fight, [classified.vera.key])
    do(classified.jo, fights.end_turn, classified.vera.key, 1)
    with pytest.raises(Refusal, match="already over"):
        do(classified.gm, fights.end_turn, classified.vera.key, 1)
    assert seen(classified.gm).round == 2


def test_a_dodge_lasts_until_the_dodgers_own_next_turn(table):
    fight(table.gm, "", [table.vera], [table.guard], [table.miles])
    act(table.jo, table.vera, "dodge", "6 6 1")
    for _ in range(2):
        next_turn(table.gm)
        assert conditions(table.vera) == ["Dodging"]
    next_turn(table.gm)
    assert conditions(table.vera) == []


def test_a_turn_begins_when_whoever_had_it_drops_out(table):
    fight(table.gm, "", [table.guard], [table.vera])
    act(table.jo, table.vera, "dodge", "6 6 1")  # out of turn, which is never refused
    do(table.gm, set_value, table.guard, "status", "taken_out")
    assert (order(table.jo), conditions(table.vera)) == (["Vera"], [])


def test_the_round_can_go_on_when_its_last_fighter_drops_out(table):
    fight(table.gm, "", [table.vera], [table.guard])
    next_turn(table.gm)
    do(table.gm, fights.leave_fight, table.guard.key)
    assert seen(table.gm).now is None
    do(table.gm, fights.next_round, 1)
    assert (seen(table.gm).round, seen(table.gm).now.name) == (2, "Vera")


def test_fire_burns_at_the_end_of_its_victims_turn_only(table):
    fight(table.gm, "", [table.vera], [table.guard])
    act(table.gm, table.guard, "damage", "6 6 6", "1", source="fire")
    Seat.objects.filter(pk=table.gm.pk).update(real_dice=True)
    next_turn(table.gm)
    assert not OpenQuestion.objects.exists()
    next_turn(table.gm)
    assert OpenQuestion.objects.get().headline == "is on fire"


def test_a_condition_in_the_tables_words_hinders_rolls_and_expires(classified):
    table = classified
    fight(table.gm, "", [table.vera], [table.guard])
    do(table.gm, add_condition, table.vera, "Dazzled", 3, "turn_end")
    do(table.gm, add_condition, table.vera, "Soaked", None, "fight_end")
    roll = act(table.jo, table.vera, "roll", subject="Stealth")
    assert "− 3 Dazzled" in str(roll.working)
    next_turn(table.gm)
    assert conditions(table.vera) == ["Soaked"]
    do(table.gm, fights.end_fight)
    assert (conditions(table.vera), seen(table.gm)) == ([], None)


def test_newcomers_join_and_the_fallen_can_be_cleared_away(classified):
    table = classified
    do(table.gm, fights.start_fight, [table.vera.key, table.guard.key])
    (second,) = stock(table.gm, "Guard")
    stock(table.gm, "Assassin", 1, "Kestrel")
    do(table.gm, fights.join_fight, table.miles)
    assert order(table.gm) == ["Kestrel", "Vera", "Miles", "Guards"]

    do(table.gm, set_value, second, "status", "taken_out")
    do(table.gm, fights.end_fight, "fallen")
    assert {each.name for each in Character.on_stage(table.campaign.pk)} == {
        "Vera",
        "Miles",
        "Guard 1",
        "Kestrel",
    }


def test_players_see_that_a_guard_is_hurt_but_no_number(classified):
    table = classified
    do(table.gm, set_value, table.guard.wounds.get(location="chest"), "level", 2)
    client, key = client_for(table.jo), table.campaign.key
    attack = reverse("action", args=[key, table.vera.key, "attack"])
    assert "Guard 1, hurt" in client.get(attack, {"subject": "unarmed"}).text
    home = client.get(reverse("home", args=[key])).text
    assert ">Hurt<" in home
    assert "2nd" not in home


def test_the_end_of_a_mission_ends_its_fight_and_heals_only_a_first_degree(classified):
    table = classified
    do(table.gm, missions.start_mission, generate=False)
    do(table.gm, fights.start_fight, everyone(table))
    for location, degree in (("chest", 1), ("head", 2)):
        do(table.gm, set_value, table.vera.wounds.get(location=location), "level", degree)
    do(table.gm, end_mission)
    assert seen(table.gm) is None
    assert {at: level for at, level in now(table.vera).wounds.items() if level} == {"head": 2}


def test_a_fight_past_the_limit_is_refused(classified, monkeypatch):
    monkeypatch.setattr(limits, "FIGHTERS", 2)
    with pytest.raises(Refusal, match="at most 2 fighters"):
        do(classified.gm, fights.start_fight, everyone(classified))
