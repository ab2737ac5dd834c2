import pytest

from rules.board import Board
from rules.classified import success_chance
from rules.classified.wounds import treated
from rules.effects import Befall, Harm, Impose, Lift
from rules.figures import Condition, Event, Phase, Status
from rules.refusal import Refusal
from tests.rules.classified.cast import GAME, agent, guard, stage
from tests.rules.scripted import named, texts, veil


@pytest.mark.parametrize(
    ("face", "verdict"), [("55", "Success"), ("56", "Failed"), ("00", "Failed")]
)
def test_a_roll_succeeds_at_or_under_its_chance(face, verdict):
    assert stage(agent()).play("roll", face, subject="Stealth").verdict == verdict


def test_the_worst_injury_and_each_handicap_lower_a_skill_with_their_causes():
    dazed = Condition(":dazed", "Dazed", 1)
    vera = agent(wounds={"head": 2, "left_arm": 3}, conditions=(dazed,))
    (way,) = stage(vera).preview("roll", subject="Stealth").ways
    assert texts(way.terms)[:4] == ["Stealth 6", "− 3 for a 3rd degree", "− 1 Dazed", "= 2"]


def test_a_contest_starts_on_the_usual_opposing_skill_and_keeps_it_secret():
    staged = stage(agent(), veil(guard()))
    assert named(staged.form("roll", "Stealth").fields, "opposing").initial == "Observation"
    assert staged.preview("roll", subject="Stealth", other="guard").ways[0].unknown
    played = stage(agent(), guard()).play("roll", "7", subject="Stealth", other="guard")
    (line,) = played.seen_by("vera")
    assert (line.lead, line.dice[0].face, line.text) == ("Success.", 7, "")
    assert played.card() == "passes Stealth against Guard"
    assert played.card("vera") == "passes Stealth against Guard: Rolled 07"
    assert played.card("vera", "guard").endswith(": Rolled 07, needed 50 or less")


@pytest.mark.parametrize(
    "inputs", [{"subject": "Brawn"}, {"exact": 21}, {"difficulty": 0}, {"modifier": 20}]
)
def test_a_roll_outside_the_rules_is_refused(inputs):
    with pytest.raises(Refusal) as refused:
        stage(agent()).play("roll", **{"subject": "Stealth"} | inputs)
    assert refused.value.field in inputs


def test_treatment_lowers_the_worst_injury_against_five_times_its_degree():
    staged = stage(agent(), agent("Max", wounds={"head": 1, "left_leg": 2}))
    assert named(staged.form("treat").fields, "patient").initial == "max"
    assert staged.preview("treat", patient="max").ways[0].chance == success_chance(3, 10)
    tried = Impose("max", treated("left_leg"))
    assert staged.play("treat", "23", patient="max").effects == (tried, Harm("max", -1, "left_leg"))
    assert staged.play("treat", "24", patient="max").effects == (tried,)


@pytest.mark.parametrize(
    ("conditions", "phase"), [((treated("head"),), Phase.NO_MISSION), ((), Phase.MISSION_TIME)]
)
def test_only_the_gm_may_treat_an_injury_twice_or_during_a_mission(conditions, phase):
    vera = agent(wounds={"head": 2}, conditions=conditions)
    with pytest.raises(Refusal, match="GM"):
        stage(vera, phase=phase).play("treat", patient="vera")
    played = stage(vera, phase=phase, by_gm=True).play("treat", "1", patient="vera")
    assert played.verdict == "Treated"


def test_a_new_injury_gets_a_new_try():
    vera = agent(wounds={"head": 1}, conditions=(treated("head"),))
    played = stage(vera).play("damage", df=1, location="head")
    assert Lift("vera", treated("head").name) in played.effects


def test_treating_the_last_mortal_injury_brings_the_dying_back():
    staged = stage(agent(), agent("Max", wounds={"chest": 3}, status=Status.DYING))
    assert Befall("max", Status.ACTIVE) in staged.play("treat", "1", patient="max").effects


def test_first_degrees_heal_when_a_mission_ends():
    vera = agent(wounds={"head": 1, "chest": 2})
    board = Board(GAME, {vera.key: vera}, ask=lambda question: None)
    board.befall(Event.MISSION_END)
    assert {part: degree for part, degree in board.figures[vera.key].wounds.items() if degree} == {
        "chest": 2
    }
