"""What the log and its cards say of a fight."""

import pytest

from campaign.log.cards import card, log_of
from campaign.log.values.edits import remove, set_value
from characters.actions import operations
from characters.standing.operations import award
from missions.demo.stage import do, fight, next_turn, stock
from missions.running.fights import operations as fights
from rules import cool
from rules.effects import Impose
from rules.figures import Condition, Event
from tests.support.fighting import happen, in_combat, put_out, settle, shoot, told
from tests.support.skirmish import afresh, lay_skirmish
from tests.support.visits import flowing, get

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(request):
    return lay_skirmish(request.param)


@pytest.mark.parametrize("table", ["classified"], indirect=True)
def test_the_log_and_the_strip_speak_as_a_person_would(table):
    (sniper,) = stock(table.gm, "Guard", 1, "Nightjar", shown=False)
    fight(table.gm, "", [table.vera], [table.guard], [table.miles])
    assert "Vera · Round" not in flowing(get(table.jo, "sheet", table.vera.key))
    do(table.gm, set_value, table.miles, "player", table.jo.key)
    assert "Vera · Round" in flowing(get(table.jo, "sheet", table.vera.key))
    next_turn(table.gm)
    next_turn(table.gm)
    put_out(table, table.guard, "taken_out")
    do(table.gm, award, cool.POOL, [table.vera.key, table.miles.key, sniper.key], 2, "Nerve")

    assert told(table.jo)[4::-1] == [
        "Miles is now played by Jo",
        "Vera is done",
        f"{table.guard.group}s are done",
        f"{table.guard.name} is taken out",
        f"{table.gm.name} awards 2 Cool to Vera and Miles",
    ]


@pytest.mark.parametrize("table", ["classified"], indirect=True)
def test_what_ends_or_goes_is_told_in_a_sentence(table):
    fight(table.gm, "", [table.vera], [table.guard])
    happen(table, Impose(table.vera.key, Condition("prone", "Prone", until=Event.FIGHT_END)))
    do(table.gm, fights.end_fight)
    ended = card(log_of(table.jo).first(), afresh(table.jo))
    assert [each.line.text for each in ended.words] == ["Vera: Prone (over)"]
    do(table.gm, remove, table.guard)
    assert told(table.gm)[0] == f"{table.guard.name} is removed from the campaign"


@in_combat
def test_an_attack_can_be_made_again_from_its_card(table):
    attacks = log_of(table.gm).filter(event="attack.resolved")
    shoot(table, table.gm, table.guard, table.vera)
    settle(table)
    do(table.gm, set_value, table.vera, "status", "active")
    do(table.gm, operations.again, attacks.first())
    settle(table)
    assert attacks.count() == 2
