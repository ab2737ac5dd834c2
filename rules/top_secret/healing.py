"""What the passing of time does: it wakes, frees and heals."""

from collections.abc import Iterator

from rules.effects import Effect, Harm, Lift, Rate, run_down
from rules.figures import Event, Figure, Status
from rules.top_secret import states as s
from rules.top_secret.body import BRUISE, LOCATIONS, WOUND, track_of
from rules.top_secret.house import HouseRules
from rules.words import MINUTES_IN

REST = "rest"  # in the ratings: how many minutes each track has had to heal
_BRIEF = (Event.INITIATIVE, Event.TURN_END, Event.NEW_ROUND)


def after(minutes: int, figure: Figure, house: HouseRules) -> Iterator[Effect]:
    yield from (Lift(figure.key, c.name) for c in figure.conditions if c.until in _BRIEF)
    yield from run_down(figure, s.OUT, minutes)
    if figure.status == Status.DYING:
        return
    rules, day = house.healing, MINUTES_IN["day"]
    bruise = rules.bruise_hours * MINUTES_IN["hour"]
    first, later = rules.first_wound_days * day, rules.wound_days * day
    for location in LOCATIONS:
        yield from _heal(figure, track_of(location, BRUISE), minutes, bruise, bruise)
        yield from _heal(figure, track_of(location, WOUND), minutes, first, later)


def _heal(figure: Figure, track: str, minutes: int, first: int, later: int) -> Iterator[Effect]:
    def healed_by(time: int) -> int:
        return 0 if time < first else 1 + (time - first) // later

    level, rested = figure.wounds.get(track, 0), figure.ratings.get(REST, {}).get(track, 0)
    healed = healed_by(rested + minutes) - healed_by(rested)
    if healed:
        yield Harm(figure.key, -healed, track)
    if level > healed:
        time = rested + minutes  # whole periods are dropped, so that it cannot grow for ever
        yield Rate(figure.key, (REST, track), min(time, first + (time - first) % later))
    elif rested:
        yield Rate(figure.key, (REST, track), None)
