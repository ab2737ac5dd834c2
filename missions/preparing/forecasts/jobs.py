"""Asking for a forecast, and the Celery work of playing its fights a chunk at a time."""

import json

from pydantic import TypeAdapter

from campaign.jobs import pace, queue
from campaign.keys import now
from campaign.log.write import Write
from campaign.models import Job
from missions.models import Force, Forecast
from missions.preparing.forecasts.match import SIDES, Match
from missions.preparing.forecasts.sides import key_of, sides_now
from rules.forecast.fight import Arena
from rules.forecast.tally import FIGHTS, Tally

FORECAST = "forecast"
TALLY = TypeAdapter(Tally)


def ask_for_forecast(write: Write, force: Force | None = None, fights: int = 0) -> Forecast:
    """It takes the place of any earlier one against the same force, finished or not.

    It plays no more than `fights`, if that is given.
    """
    campaign = write.campaign
    sides = sides_now(campaign, force)
    Arena(campaign.game, sides)  # refuses now what the worker would refuse later
    forecast, _ = Forecast.objects.get_or_create(campaign=campaign, against=key_of(force))
    if forecast.job:
        queue.cancel(forecast.job)
    fights = min(fights or FIGHTS, FIGHTS)
    forecast.job = queue.enqueue(write, FORECAST, forecast.key, fights=fights)
    forecast.sides = SIDES.dump_python(sides, mode="json")
    forecast.house = campaign.house.changed
    forecast.tally = TALLY.dump_python(Tally(seed=now()), mode="json")
    forecast.save()
    write.touch(forecast)
    return forecast


def play_fights(job: Job) -> queue.Apply | queue.Unfinished:
    forecast = Forecast.objects.get(campaign=job.campaign, key=job.subject)
    tally = TALLY.validate_python(forecast.tally)
    house, sides = json.dumps(forecast.house), json.dumps(forecast.sides)
    match = Match(job.campaign.game.key, house, sides, tally.seed)
    fights = fights_of(job)
    for result in pace.chunk(match.fight, range(tally.fights, fights)):
        tally.add(result)

    def apply(write: Write) -> None:
        forecast.tally = TALLY.dump_python(tally, mode="json")
        forecast.save(update_fields=["tally"])
        write.touch(forecast)

    return apply if tally.fights == fights else queue.Unfinished(apply)


def fights_of(job: Job) -> int:
    return int(job.inputs.get("fights", FIGHTS))
