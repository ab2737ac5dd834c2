from fractions import Fraction

import pytest

from rules.words import counted, fold, percent, plural, signed


def test_counted():
    assert [counted(n, "face") for n in (0, 1, 2)] == ["0 faces", "1 face", "2 faces"]
    assert counted(2, "die", "dice") == "2 dice"


def test_signed_uses_a_real_minus():
    assert [signed(n) for n in (-1, 0, 2)] == ["−1", "+0", "+2"]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/8", "13%"), ("999/1000", ">99%"), ("1", "100%")],
)
def test_percent_never_calls_a_gamble_certain(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_fold_ignores_case_accents_and_spacing():
    assert fold("  Café   STRAßE ") == "cafe strasse"


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Guard", "Guards"),
        ("Henchman", "Henchmen"),
        ("Mercenary", "Mercenaries"),
        ("Boss", "Bosses"),
        ("Dogs", "Dogs"),
        ("Unit 9", "Unit 9"),
    ],
)
def test_a_group_is_named_in_the_plural(one, many):
    assert plural(one) == many
