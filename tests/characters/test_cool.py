import pytest
from django.urls import reverse

from campaign.house.operations import set_table
from campaign.log.undo import undo
from campaign.log.values.edits import set_value, step
from campaign.models import Campaign
from characters.actions import operations
from characters.actions.questions import open_questions, question_cards
from characters.gear.operations import add_item
from characters.models import OpenQuestion
from characters.standing.operations import award, bring_back
from missions.demo.stage import act, answer, do, stock, weapon
from rules import cool
from rules.refusal import Refusal
from tests.support.table import client_for, concerns_of, insist, now

HTMX = {"HX-Request": "true"}
HEAD, LEFT_HAND = "4", "64"


def shoot(table, attacker, target, *answers, seat=None):
    aim = {"subject": weapon(attacker), "target": target.key}
    return act(seat or table.gm, attacker, "attack", "1", *answers, **aim)


def asked(seat):
    cards = question_cards(open_questions(seat.campaign_id), seat)
    return [card.question for card in cards if card.question]


def prices(seat):
    (question,) = asked(seat)
    return [(option.key, option.result) for option in question.options]


def test_the_attacker_and_then_the_target_see_what_each_price_buys(classified):
    table = classified
    shoot(table, table.miles, table.vera, HEAD, seat=table.tom)
    assert asked(table.jo) == []
    assert prices(table.tom) == [
        ("0", "2nd degree"),
        ("1", "2nd degree"),
        ("2", "3rd degree"),
        ("3", "3rd degree"),
    ]
    answer(table.tom, "2")
    assert prices(table.jo)[::3] == [("0", "3rd degree"), ("3", "1st degree")]
    with pytest.raises(Refusal, match="another seat"):
        answer(table.tom, "0")
    act(table.jo, table.vera, "roll", subject="Stealth")  # nobody is held up
    answer(table.jo, "3")

    assert now(table.vera).wounds["head"] == 1
    assert (now(table.miles).points("cool"), now(table.vera).points("cool")) == (2, 1)


def test_against_hidden_numbers_a_player_is_shown_only_the_damage(classified):
    shoot(classified, classified.vera, classified.guard, HEAD, seat=classified.jo)
    (question,) = asked(classified.jo)
    assert {(option.result, option.aside) for option in question.options} == {("", "")}
    assert question.options[0].detail.startswith("15 × ")


def test_cool_that_has_gone_meanwhile_is_asked_for_again_and_the_dice_stand(classified):
    table = classified
    shoot(table, table.miles, table.vera, HEAD, "2", seat=table.tom)
    do(table.gm, set_value, table.miles.resources.get(name="cool"), "value", 1)
    answer(table.jo, "1")

    assert [key for key, _ in prices(table.tom)] == ["0", "1"]
    answer(table.tom, "0")
    answer(table.jo, "0")
    assert now(table.vera).wounds["head"] == 2
    assert (now(table.miles).points("cool"), now(table.vera).points("cool")) == (1, 4)


def test_an_open_question_follows_the_cool_that_its_owner_has(classified):
    table, pool = classified, classified.vera.resources.get(name="cool")
    do(table.gm, set_value, pool, "value", 1)
    shoot(table, table.miles, table.vera, HEAD, "2", seat=table.tom)
    assert len(prices(table.jo)) == 2
    do(table.gm, award, cool.POOL, [table.vera.key], 2, "Kept a straight face")
    assert len(prices(table.jo)) == 4

    do(table.gm, set_value, pool, "value", 0)
    assert (asked(table.jo), now(table.vera).wounds["head"]) == ([], 3)


def test_undoing_an_award_that_was_spent_shows_the_gm_how_far_it_falls_short(classified):
    table, pool = classified, classified.vera.resources.get(name="cool")
    do(table.gm, award, cool.POOL, [table.vera.key], 3, "Kept a straight face")
    awarded = table.last_entry
    for _ in range(6):
        do(table.jo, step, pool, "value", -1)

    (concern,) = concerns_of(table.gm, awarded)
    assert ("Cool falls 2 short" in concern.text, len(concern.entries)) == (True, 2)
    insist(table.gm, awarded)
    assert now(table.vera).points("cool") == 0


def test_only_named_opponents_have_cool(classified):
    (boss,) = stock(classified.gm, "Assassin", 1, "Kestrel")
    assert (now(boss).points("cool"), now(classified.guard).pools) == (4, {})


def test_several_targets_wait_on_nobody_elses_cool(classified):
    table = classified
    aim = {"subject": weapon(table.guard), "target": table.vera.key, "also": [table.miles.key]}
    do(table.gm, operations.act, table.guard.key, "attack", aim, faces="1")
    for waiting in OpenQuestion.objects.all()[::-1]:
        while (waiting := OpenQuestion.objects.get(pk=waiting.pk)).question["kind"] == "roll":
            do(table.gm, operations.answer, waiting.key, waiting.question["key"], faces="4")
    assert len(asked(table.jo)) == len(asked(table.tom)) == 1
    answer(table.tom, "2")
    assert (now(table.miles).wounds["head"], now(table.vera).wounds["head"]) == (2, 0)
    assert "− 2 further target" in str(table.last_entry.working)


def test_one_table_can_have_mission_points_wounds_gear_and_cool(table):
    do(table.gm, set_table, "cool", True)
    gun = do(table.tom, add_item, table.miles, "Glock 17")
    act(table.gm, table.miles, "attack", "6 6", "2", "1", subject=gun.key, target=table.vera.key)
    for faces in ("1 1", "5 1 1 1 1 1"):  # the rating of 5 is now 6
        answer(table.gm, faces)
    vera = now(table.vera)
    assert (vera.wounds["body"], vera.points("cool"), vera.points("deceit")) == (2, 3, 7)

    do(table.gm, set_table, "cool", False)
    assert "cool" not in now(table.vera).pools
    do(table.gm, set_table, "cool", True)
    assert now(table.vera).points("cool") == 3


def test_mission_points_can_be_borrowed(classified):
    table = classified
    assert "Insight" not in client_for(table.jo).get(table.vera.get_absolute_url()).text
    do(table.gm, set_table, "mission_points", True)
    failed = act(table.jo, table.vera, "roll", "00", subject="Deception")
    do(table.jo, operations.take_offer, failed, 0)
    assert now(table.vera).points("deceit") == 2


def test_an_award_needs_a_reason_which_the_timeline_keeps(classified):
    table, key = classified, classified.campaign.key
    gm, address = client_for(table.gm, headers=HTMX), reverse("award", args=[key, "cool"])
    data = {"to": [table.vera.key], "amount": 2}
    assert "Say what it is for" in gm.post(address, data).text
    gm.post(address, data | {"reason": "Kept her hat on"})
    shoot(table, table.guard, table.vera, HEAD, "1")

    page = client_for(table.tom).get(reverse("timeline", args=[key, table.vera.key]))
    timeline = page.context["timeline"]
    assert [(plot.label, plot.now, plot.top) for plot in timeline.plots] == [
        ("Harm", 2, 4),
        ("Cool", 5, 6),
    ]
    assert [(each.text, each.cause, each.reason) for each in timeline.groups[0].things] == [
        ("Head now 2nd degree (was unhurt)", "Guard 1 shoots at Vera", ""),
        ("Cool 6 to 5", "Guard 1 shoots at Vera", ""),
        ("Cool 4 to 6", "GM awards 2 Cool to Vera", "Kept her hat on"),
    ]


def test_undoing_a_hit_from_ten_entries_back_leaves_the_later_injury_by_itself(classified):
    table = classified
    hit = shoot(table, table.guard, table.miles, LEFT_HAND, "1")
    for _ in range(4):
        do(table.gm, award, cool.POOL, [table.vera.key], 1, "Poise")
        act(table.jo, table.vera, "roll", subject="Stealth")
    shoot(table, table.guard, table.miles, "75", "0")
    shoot(table, table.guard, table.miles, LEFT_HAND, "0")
    assert now(table.miles).wounds["left_hand"] == 2

    do(table.gm, undo, hit)

    miles = now(table.miles)
    assert (miles.wounds["left_hand"], miles.wounds["left_leg"]) == (1, 2)
    assert (miles.points("cool"), now(table.vera).points("cool")) == (4, 8)
    assert now(table.guard).gear[0].ammo == 13


def test_a_hit_on_a_ruined_hand_still_counts_when_the_first_is_undone(classified):
    do(classified.gm, set_value, classified.guard.wounds.get(location="left_hand"), "level", 3)
    first = classified.last_entry
    act(classified.gm, classified.guard, "damage", "", df=3, location="left_hand")
    insist(classified.gm, first)
    assert now(classified.guard).wounds["left_hand"] == 1


def test_the_dead_go_to_the_roll_of_honour_and_can_come_back(classified):
    table = classified
    do(table.tom, step, table.miles.resources.get(name="cool"), "value", -1)
    shoot(table, table.guard, table.miles, HEAD, "0", "dead")
    home = client_for(table.jo).get(Campaign.objects.get().get_absolute_url())
    assert [each.name for each in home.context["honoured"]] == ["Miles"]
    assert [each.name for each in home.context["agents"]] == ["Vera"]
    sheet = reverse("sheet", args=[table.campaign.key, table.miles.key])
    for seat, offered in ((table.tom, True), (table.jo, False), (table.gm, False)):
        assert ("Choose your next agent" in client_for(seat).get(sheet).text) == offered

    do(table.gm, bring_back, table.miles, "It was his double")
    miles = now(table.miles)
    assert (miles.status, miles.wounds["head"], miles.points("cool")) == ("active", 2, 3)
