"""What a demo's script needs to play a campaign through the product's own operations."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from campaign.log.write import Write, writing
from campaign.models import Campaign, Entry, Seat
from characters.actions import operations
from characters.actions.runner import QUESTION
from characters.models import Character, OpenQuestion
from rules.actions import Secrecy
from rules.procedure import Roll

P = ParamSpec("P")
T = TypeVar("T")


def do(
    who: Seat | Campaign,
    operation: Callable[Concatenate[Write, P], T],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    with writing(who) as write:
        return operation(write, *args, **kwargs)


def act(
    seat: Seat, actor: Character, action: str, *answers: str, secret: bool = False, **inputs: Any
) -> Entry:
    """Play an action with real dice. The GM gives each later answer: faces, or a choice."""
    first, *rest = answers or ("",)
    secrecy = Secrecy.SECRET if secret else Secrecy.OPEN
    do(seat, operations.act, actor.key, action, inputs, faces=first, secrecy=secrecy)
    for text in rest:
        answer(seat.campaign.seats.filter(is_gm=True)[0], text)
    return Entry.objects.filter(campaign=seat.campaign).latest("stamp")


def answer(seat: Seat, text: str) -> None:
    waiting = OpenQuestion.objects.filter(campaign=seat.campaign).latest("pk")
    question = QUESTION.validate_python(waiting.question)
    given = {"faces" if isinstance(question, Roll) else "option": text}
    do(seat, operations.answer, waiting.key, question.key, **given)
