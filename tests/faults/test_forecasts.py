"""A forecast, played by the real Celery worker."""

import pytest

pytestmark = pytest.mark.demo


def test_a_forecast_is_pushed_to_the_gm_as_it_goes(deployment, gm):
    gm.write("opponents/add/", kind="Guard", number=3)
    stream = gm.listen(gm.opposition())
    gm.write("forecast/")
    first = str(stream.until("The team wins")[-1])
    assert "of 1,000 fights played" in first
