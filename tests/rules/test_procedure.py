import pytest

from rules.dice import Dice, Faces
from rules.effects import Spend
from rules.figures import Figure
from rules.procedure import (
    Choice,
    Decision,
    Mismatch,
    Option,
    Outcome,
    Roll,
    decide,
    look,
    play,
    roll,
)
from rules.working import Headline, Line

VERA = Figure("vera", "Vera")
BRIBE = Spend("vera", "deceit", 1)
ANSWERS = {"dice": Faces((2, 3)), "pay": Choice("yes"), "now": VERA}


def gamble(dice=2):
    yield Headline("gambles")
    faces = yield from roll(Roll("dice", "vera", Dice(dice), "for luck"))
    yield Line(str(sum(faces.values)))
    options = (Option("yes", "Pay", cost=BRIBE), Option("no", "Walk away"))
    choice = yield from decide(Decision("pay", "vera", "Pay?", options))
    gambler = yield from look("now", VERA)
    return Outcome(f"{gambler.name}: {choice.option}")


def nobody(question):
    return None


def test_a_procedure_waits_at_its_first_unanswered_question():
    progress = play(gamble(), {"dice": Faces((2, 3))}, nobody)
    assert (progress.headline, progress.lines) == ("gambles", (Line("5"),))
    assert progress.state.key == "pay"


def test_stored_answers_are_never_asked_for_again():
    first = play(gamble(), {}, lambda question: ANSWERS[question.key])
    assert first.state == Outcome("Vera: yes")
    assert play(gamble(), first.answers, nobody) == first


def test_only_the_chosen_option_costs_anything():
    assert play(gamble(), ANSWERS, nobody).costs == {"pay": BRIBE}
    assert play(gamble(), {**ANSWERS, "pay": Choice("no")}, nobody).costs == {}


def test_no_dice_means_no_question():
    assert play(gamble(dice=0), {}, nobody).state.key == "pay"


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("dice", Faces((1,))),
        ("dice", Faces((1, 7))),
        ("dice", Choice("yes")),
        ("pay", Choice("maybe")),
        ("now", Figure("anton", "Anton")),
        ("now", None),
    ],
)
def test_an_answer_that_does_not_fit_is_a_mismatch(key, answer):
    with pytest.raises(Mismatch, match=key):
        play(gamble(), {**ANSWERS, key: answer}, nobody)
