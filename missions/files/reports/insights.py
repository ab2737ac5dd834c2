"""The answer to an Insight point, as the start of a report."""

from collections.abc import Iterable

from django.utils.text import Truncator

from campaign import limits
from campaign.log.cards import Card, Shown
from rules.working import Role


def answer_on(card: Card) -> str:
    return _text_of("answer", card.lines)


def report_from(card: Card) -> dict[str, str]:
    texts = {
        "title": " ".join(_text_of("question", card.lines).split()) or "An insight",
        "source": f"{card.subject}’s insight",
    }
    names = {field: Truncator(text).chars(limits.NAME) for field, text in texts.items()}
    return names | {"text": answer_on(card), "grade": "A"}


def _text_of(role: Role, lines: Iterable[Shown]) -> str:
    return next((shown.line.text for shown in lines if shown.line.role == role), "")
