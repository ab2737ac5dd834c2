"""What each action's card says first. Both fighters score 75, and hold a Knife."""

import pytest

from rules.top_secret.gear import to_hand
from tests.rules.top_secret.marks import told

# The action and its subject, the dice and answers, and the result as the agent's player reads it.
RESULTS = """
roll STR | 07 | passes STR: Rolled 07, needed 60
roll Boxing | 99 | fails Boxing: Bad Break · Rolled 99, needed 75
attack unarmed | 90 | misses Foe: Rolled 90, needed 75
attack unarmed | 33 none | hits Foe: Abdomen, 3 bruises
attack unarmed | 60 none | hits Foe: Head, 6 bruises · Knocked out
attack unarmed | 67 none | hits Foe: Left hand, 6 bruises · The hand is useless
attack unarmed | 33 plain 20 | is blocked by Foe
attack drop | 33 none | disarms Foe: Foe drops the Knife
attack drop | 00 none yes | disarms Foe: Lucky Break · Takes the Knife
attack drop | 00 none no | disarms Foe: Lucky Break · Foe drops the Knife
attack hold | 33 none 2 | gets a hold on Foe: Abdomen, 2 bruises
attack hold | 99 yes 8 | fails to hold Foe: Bad Break · Held in turn, by the right leg
attack stun | 00 none 9,4 | knocks out Foe: Lucky Break · Out for 13 minutes
attack stun | 99 | misses Foe: Bad Break · Slow next turn
prepare leap | 33 | leaps: 6 ft up or 12 ft along
prepare leap | 90 | makes a short leap: 3 ft up or 6 ft along · Turn used up
"""


@pytest.mark.parametrize("row", RESULTS.strip().splitlines())
def test_a_card_says_what_happened(board, row):
    what, script, words = row.split(" | ")
    action, subject = what.split()
    played = board.play("agent", action, *script.split(), subject=subject, target="foe")
    assert told(played, "agent") == words


def test_the_table_is_told_none_of_an_opponents_numbers(board):
    missed = board.play("foe", "attack", "90", subject="unarmed", target="agent")
    assert (told(missed, "agent"), missed.state.verdict) == ("misses Agent", "Missed")
    assert told(board.play("foe", "prepare", "33", subject="leap"), "agent") == "leaps"


def test_a_drop_finds_nothing_in_an_empty_hand(board):
    board.change("foe", gear=())
    played = board.play("agent", "attack", "00", "none", subject="drop", target="foe")
    assert told(played) == "knocks Foe’s hand aside: Lucky Break · It holds no weapon"


def test_a_secret_weapon_falls_last_and_is_not_named(board):
    (knife,) = board["foe"].gear
    board.change("foe", gear=(knife.but(name="NIGHTJAR", key="x"), knife), concealed=("x",))
    board.play("agent", "attack", "33", "none", subject="drop", target="foe")
    assert [each.key for each in to_hand(board["foe"])] == ["x"]
    played = board.play("agent", "attack", "00", "none", subject="drop", target="foe")
    assert told(played) == "disarms Foe: Lucky Break · Foe drops a weapon"
    assert told(board.play("foe", "move", subject="x")) == "picks up a weapon"


def test_a_change_of_situation_is_told_in_words(board):
    played = board.play("agent", "plight", plights=["prone", "blinded", "slow"])
    assert told(played) == "is prone, cannot see and is slowed"
    assert told(board.play("agent", "plight", plights=["prone", "slow"])) == "can see again"
