"""The parts that every page of a mission on the shelf has."""

from itertools import takewhile

from campaign.models import Entry, Seat
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS
from missions.models import Mission, Scene
from missions.preparing.shelf.changes import recent_steps, removals
from missions.preparing.shelf.projections import spines

MOST_READY = 6  # on the GM screen


@region("preparing/shelf/list.html", reads=(Mission, Scene))
def shelf(seat: Seat, chosen: str) -> Context:
    found = spines(seat)
    undo = removals(seat, [each.key for each in found["removed"]])
    removed = [(each, undo[each.key]) for each in found["removed"] if each.key in undo]
    return {**found, "removed": removed, "chosen": chosen}


@region("preparing/shelf/ready.html", reads=(Mission, Scene))
def ready(seat: Seat) -> Context:
    """What the GM screen offers between missions."""
    found = spines(seat)
    missions = [*found["put_aside"], *found["prepared"]]
    return {"missions": missions[:MOST_READY], "more": len(missions[MOST_READY:])}


@region("preparing/shelf/changes.html", reads=(Entry, LINK_TARGETS))
def changes(seat: Seat, mission: str) -> Context:
    steps = recent_steps(seat, mission)
    undone = list(takewhile(lambda step: step.card.undone, steps))
    return {
        "steps": steps,
        "last": next((step.card for step in steps if not step.card.undone), None),
        "redo": next((step for step in reversed(undone) if step.redo), None),
    }
