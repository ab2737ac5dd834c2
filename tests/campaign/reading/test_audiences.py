from hypothesis import given
from hypothesis import strategies as st

from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE, admits, narrowest, only, widest

PLAYERS = [Seat(key=letter * 12) for letter in "abc"]
THE_GM = Seat(key="g" * 12, is_gm=True)
audiences = st.sampled_from([TABLE, GM]) | st.lists(st.sampled_from(PLAYERS)).map(
    lambda s: only(*s)
)


@given(st.lists(audiences, min_size=1, max_size=4), st.sampled_from(PLAYERS))
def test_narrowest_is_all_and_widest_is_any(several, seat):
    admitted = [admits(each, seat) for each in several]
    assert admits(narrowest(*several), seat) == all(admitted)
    assert admits(widest(*several), seat) == any(admitted)


@given(audiences)
def test_a_gm_is_in_every_audience(audience):
    assert admits(audience, THE_GM)


def test_what_a_gm_wrote_for_themself_is_not_theirs_once_they_are_a_player():
    assert only(THE_GM, None) == GM
