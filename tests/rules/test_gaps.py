import pytest

from rules.chases import Gap, head_start


@pytest.mark.parametrize(
    ("fleeing", "passed", "outcome", "lost"),
    [
        (True, True, "The team gets away", False),
        (True, False, "The team is caught", True),
        (False, True, "The team catches up", False),
        (False, False, "The quarry gets away", True),
    ],
)
def test_a_run_of_rolls_ends_at_one_end_and_stays_there(fleeing, passed, outcome, lost):
    gap = Gap(3, 6, fleeing).after_roll(passed, 2, 2)
    assert not gap.decided
    gap = gap.after_roll(passed, 2, 2)
    assert (gap.outcome, gap.lost) == (outcome, lost)
    assert gap.after_roll(not passed, 2, 2) == gap


def test_a_head_start_never_decides_the_chase():
    assert [head_start(6, chance) for chance in (0, 30, 50, 100, 400)] == [5, 4, 3, 1, 1]
