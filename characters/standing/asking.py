"""Turning a player's + on an awarded pool into a question for the GM."""

from typing import Any

from campaign.log.write import Write
from characters.actions.operations import act
from characters.models import OpenQuestion, Resource
from characters.models.parts import MOST_POINTS
from rules.asking import AskForPoints
from rules.refusal import Refusal


def ask_for_points(
    write: Write, record: Resource, amount: int, reason: str, *, more: bool, **signal: Any
) -> None:
    """A pool has one request at a time. With `more` this one adds to it, or else replaces it.

    The new request has a new key, so the GM cannot grant an amount that they have not seen.
    """
    earlier = OpenQuestion.objects.filter(
        actor=record.character, frozen__action=AskForPoints.key, frozen__inputs__subject=record.name
    )
    for waiting in earlier:
        asked = waiting.frozen["inputs"]
        amount += asked.get("amount", 1) if more else 0
        reason = reason or asked.get("reason", "")
        write.touch(waiting)
        waiting.delete()
    if record.value + amount > MOST_POINTS:
        raise Refusal(f"{record.label} is 0 to {MOST_POINTS}.", "value")
    inputs = {"subject": record.name, "label": record.label, "amount": amount, "reason": reason}
    act(write, record.character.key, AskForPoints.key, inputs)


def take_back(write: Write, key: str) -> None:
    """Nothing had happened yet, so the log is not told."""
    requests = OpenQuestion.objects.filter(campaign=write.campaign, frozen__action=AskForPoints.key)
    waiting = requests.filter(key=key, starter=write.seat).first()
    if waiting is None:
        raise Refusal("That request is no longer open.")
    write.touch(waiting)
    waiting.delete()
