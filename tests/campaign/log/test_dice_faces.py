import pytest

from campaign.templatetags.table import die
from rules.working import Die


@pytest.mark.parametrize(
    ("face", "sides", "shown"), [(7, 100, "07"), (0, 100, "00"), (100, 100, "100"), (7, 10, "7")]
)
def test_a_percentile_die_shows_two_digits(face, sides, shown):
    assert f'aria-label="{shown}">{shown}<' in die(Die(face, sides))
