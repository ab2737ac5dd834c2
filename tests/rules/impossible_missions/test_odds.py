from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.effects import Harm
from rules.impossible_missions import success_chance, wound_chances, wound_level
from tests.rules.scripted import Stage, figure, guard

quick = settings(derandomize=True, max_examples=40, database=None, deadline=None)


def verdict(played):
    return played.verdict


def levels(played):
    return sum(abs(effect.levels) for effect in played.effects if isinstance(effect, Harm))


def test_known_answers():
    assert success_chance(4, 2) == Fraction(11, 16)
    assert [wound_level(number) for number in range(13)] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5]
    assert wound_chances(1, 0) == {
        1: Fraction(1, 2),
        2: Fraction(1, 3),
        3: Fraction(1, 12),
        4: Fraction(1, 18),
        5: Fraction(1, 36),
    }
    assert wound_chances(0, 3) == {0: 1}


@pytest.mark.parametrize("dice", range(1, 6))
@pytest.mark.parametrize("difficulty", range(5))
def test_a_rolls_odds_are_those_of_its_procedure(dice, difficulty):
    stage, inputs = Stage(figure(AGL=dice)), {"subject": "AGL", "difficulty": difficulty}
    played = stage.chances("roll", verdict, **inputs).get("Success", 0)
    assert stage.preview("roll", **inputs).ways[0].chance == played
    assert success_chance(dice, difficulty) == played


@pytest.mark.parametrize(("rating", "soak"), [(1, 1), (1, 4), (2, 3), (3, 2), (4, 1)])
def test_wound_chances_are_those_of_the_procedure(rating, soak):
    played = Stage(figure(STR=soak)).chances("damage", levels, amount=rating)
    assert wound_chances(rating, soak) == played


@pytest.mark.parametrize("way", ["skill", "default"])
def test_odds_against_an_observer_cover_both_rolls(way):
    stage = Stage(figure(skills={"Stealth": 2}), guard(PER=2, skills={"Awareness": 2}))
    inputs = {"subject": "Stealth", "other": "guard"}
    shown = {each.key: each.chance for each in stage.preview("roll", **inputs).ways}
    assert stage.chances("roll", verdict, way=way, **inputs)["Success"] == shown[way]


def test_an_attacks_odds_and_spread_are_those_of_its_procedure():
    stage = Stage(figure(STR=2, AGL=2, skills={"Fighting": 2}), guard(STR=1))
    inputs = {"subject": "unarmed", "target": "guard"}
    preview = stage.preview("attack", **inputs)
    played = stage.chances("attack", lambda each: (each.verdict, levels(each)), **inputs)
    hit = preview.ways[0].chance
    assert played["Missed", 0] == 1 - hit
    assert [played["Hit", level] / hit for level in range(6)] == [p for _, p in preview.spread]


def test_the_spreads_of_quality_and_healing_are_those_of_their_procedures():
    stage = Stage(figure(skills={"Disguise": 4, "Medicine": 5}, wounds=2))
    inputs = {"subject": "Disguise", "detailed_knowledge": True}
    shown = {f"Quality {name}": p for name, p in stage.preview("roll", **inputs).spread}
    assert stage.chances("roll", verdict, **inputs) == shown
    inputs = {"subject": "Medicine", "patient": "vera", "first_aid": True}
    shown = {int(name): p for name, p in stage.preview("roll", **inputs).spread}
    assert stage.chances("roll", levels, **inputs) == shown


@quick
@given(st.integers(0, 40), st.integers(0, 20))
def test_wound_chances_add_up_and_armour_never_hurts(rating, soak):
    chances, armoured = wound_chances(rating, soak), wound_chances(rating, soak + 1)
    assert sum(chances.values()) == 1
    assert all(chances.values())
    for level in range(6):
        assert sum(p for n, p in armoured.items() if n >= level) <= sum(
            p for n, p in chances.items() if n >= level
        )


@quick
@given(st.integers(0, 20), st.integers(0, 12))
def test_more_dice_help_and_difficulty_hinders(pool, difficulty):
    chance = success_chance(pool, difficulty)
    assert success_chance(pool, difficulty + 1) <= chance <= success_chance(pool + 1, difficulty)
