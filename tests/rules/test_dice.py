from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice, Faces, read_notation
from rules.refusal import Refusal


@pytest.mark.parametrize("text", ["5 2 1", "5, 2, 1", "521", " 5/2;1 ", "5+2+1"])
def test_faces_can_be_typed_in_several_ways(text):
    assert Dice(3).read(text) == Faces((5, 2, 1), typed=True)


@pytest.mark.parametrize(
    ("sides", "text", "face"), [(10, "0", 10), (100, "00", 100), (10, "10", 10)]
)
def test_zero_is_the_top_face_of_a_d10_or_d100(sides, text, face):
    assert Dice(1, sides).read(text).values == (face,)


@pytest.mark.parametrize("text", ["", "5 2", "5 2 1 1", "5 2 7", "5 2 0", "a b c", "5 2 -1"])
def test_faces_that_the_dice_cannot_show_are_refused(text):
    with pytest.raises(Refusal) as refused:
        Dice(3).read(text)
    assert refused.value.field == "faces"


@settings(derandomize=True, max_examples=100, database=None)
@given(st.text(max_size=12))
def test_any_text_is_read_as_legal_faces_or_refused(text):
    try:
        faces = Dice(2).read(text)
    except Refusal:
        return
    assert Dice(2).could_show(faces)


@pytest.mark.parametrize(("count", "sides"), [(101, 6), (-1, 6), (1, 1), (1, 101)])
def test_dice_have_limits(count, sides):
    with pytest.raises(Refusal):
        Dice(count, sides)


def test_rolls_come_from_the_given_source():
    faces = Dice(100).roll(Random(1))
    assert faces == Dice(100).roll(Random(1))
    assert set(faces.values) == {1, 2, 3, 4, 5, 6}
    assert not faces.typed


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (2, 10), (4, 4)])
def test_the_chance_of_a_total_matches_an_enumeration(count, sides):
    totals = [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]
    for at_least in range(count * sides + 2):
        expected = Fraction(sum(total >= at_least for total in totals), len(totals))
        assert Dice(count, sides).chance_of_total(at_least) == expected


@pytest.mark.parametrize(
    ("text", "dice", "bonus"),
    [
        ("3d6", Dice(3), 0),
        ("d20", Dice(1, 20), 0),
        ("2D10 + 4", Dice(2, 10), 4),
        ("d% − 5", Dice(1, 100), -5),
    ],
)
def test_notation(text, dice, bonus):
    assert read_notation(text) == (dice, bonus)


@pytest.mark.parametrize("text", ["", "0d6", "3d", "six", "101d6", "1d6+"])
def test_bad_notation_is_refused(text):
    with pytest.raises(Refusal):
        read_notation(text)
