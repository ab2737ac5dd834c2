"""The answer to an Insight point, as the start of a report."""

from collections.abc import Iterable

from django.utils.text import Truncator

from campaign import limits
from campaign.log.cards import Card, Shown
from rules.mission_points import ANSWER, QUESTION


def answer_on(card: Card) -> str:
    return _after(ANSWER, card.lines)


def report_from(card: Card) -> dict[str, str]:
    texts = {
        "title": " ".join(_after(QUESTION, card.lines).split()) or "An insight",
        "source": f"{card.subject}’s insight",
    }
    names = {field: Truncator(text).chars(limits.NAME) for field, text in texts.items()}
    return names | {"text": answer_on(card), "grade": "A"}


def _after(lead: str, lines: Iterable[Shown]) -> str:
    return next((shown.line.text for shown in lines if shown.line.lead == lead), "")
