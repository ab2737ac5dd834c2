"""A forecast, played by the real Celery worker."""

import pytest

from tests.support.processes import wait_for

pytestmark = pytest.mark.demo

SET_UP = """
from campaign.models import Campaign
from characters.creation.operations import add_opponents
from missions.demo.stage import do
campaign = Campaign.objects.earliest("pk")
do(campaign, add_opponents, campaign.game.opponent("Soldier"), 3)
"""
FINISHED = "Forecast again"


def test_a_forecast_is_pushed_to_the_gm_as_it_goes(deployment, gm):
    deployment.python(SET_UP)
    stream = gm.listen()
    gm.write("forecast/")
    stream.until("The team wins")
    wait_for(lambda: FINISHED in gm.read("mission/plan/"), "the last fight")
