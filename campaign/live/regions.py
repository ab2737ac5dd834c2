"""Which parts of which pages a write changed, rendered once for each class of viewer."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model
from django.template.loader import render_to_string

from campaign.audiences import admits, widest
from campaign.keys import now
from campaign.live.messages import Message, Push
from campaign.models import Campaign, Seat
from campaign.models.seats import seats_of


@dataclass(frozen=True)
class Touch:
    thing: Model
    path: str
    audience: str  # nobody else is sent anything, so a secret causes no traffic


@dataclass(frozen=True)
class Region:
    """A template whose top-level elements replace those with the same ids on open pages."""

    template: str
    to: str
    context: Callable[[Seat], dict[str, Any]]
    # Seats that are in the same ones of these audiences are sent the same HTML.
    splits: tuple[str, ...] = ()


Watcher = Callable[[Campaign, list[Touch]], Iterable[Region]]
_watchers: list[tuple[tuple[type[Model], ...], Watcher]] = []


def watch(watcher: Watcher, *models: type[Model]) -> None:
    """Call `watcher` after each write that touches any of these. It must load them afresh."""
    _watchers.append((models, watcher))


def refetch(marker: str, to: str) -> Region:
    """For a change that is rare or sweeping: pages that hold this marker fetch themselves."""
    return Region("refetch.html", to, lambda seat: {"marker": marker})


def refetching(marker: str) -> Watcher:
    """A watcher that asks for a `refetch` of everyone who could see a change."""
    return lambda campaign, touches: [refetch(marker, widest(*(t.audience for t in touches)))]


def render_regions(campaign_id: int, touches: list[Touch]) -> Message:
    stamp = now()
    seats = seats_of(campaign_id)
    pushes: list[Push] = []
    for models, watcher in _watchers:
        watched = [touch for touch in touches if isinstance(touch.thing, models)]
        if watched and seats:
            for region in watcher(seats[0].campaign, watched):
                pushes += _render(region, seats)
    return Message(stamp, tuple(pushes))


def _render(region: Region, seats: list[Seat]) -> Iterable[Push]:
    classes: dict[tuple[bool, ...], list[Seat]] = defaultdict(list)
    for seat in seats:
        if admits(region.to, seat):
            classes[seat.is_gm, *(admits(each, seat) for each in region.splits)].append(seat)
    for alike in classes.values():
        seat = alike[0]
        context = {"campaign": seat.campaign, "gm": seat.is_gm} | region.context(seat)
        yield Push(tuple(each.pk for each in alike), render_to_string(region.template, context))
