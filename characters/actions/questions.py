"""The open questions as one seat sees them."""

from dataclasses import dataclass

from django.db.models.fields.json import KT

from campaign.log.cards import Shown, shown_lines
from campaign.log.unseen import unmasked
from campaign.models import Seat
from campaign.reading.audiences import GM, admits
from campaign.reading.cache import cached
from campaign.reading.regions import Context, region
from characters.actions.runner import QUESTION
from characters.models import Character, OpenQuestion
from rules.asking import AskForPoints
from rules.procedure import Decision, Roll


@dataclass(frozen=True)
class QuestionCard:
    key: str
    subject: str
    headline: str
    lines: list[Shown]
    waits_for: str
    secret: bool
    owner: str  # the character whose dice or choice it is
    request: bool  # for points: play goes on while it waits
    question: Roll | Decision | None  # None unless this seat may answer


def open_questions(campaign_id: int) -> list[OpenQuestion]:
    questions = OpenQuestion.objects.filter(campaign_id=campaign_id).defer("frozen")
    questions = questions.annotate(action=KT("frozen__action"))
    return list(questions.select_related("owner__player", "starter"))


def question_cards(questions: list[OpenQuestion], seat: Seat) -> list[QuestionCard]:
    """Questions that the seat may answer, then those that it started and is waiting on."""
    cards = [_card(each, seat) for each in questions if admits(each.concerned, seat)]
    return sorted(cards, key=lambda card: card.question is None)


@region("actions/questions.html", reads=(OpenQuestion, Character))
def questions(seat: Seat) -> Context:
    campaign = seat.campaign
    key = ("questions", campaign.version_of(OpenQuestion, Character))
    return {"questions": question_cards(cached(key, lambda: open_questions(campaign.pk)), seat)}


def _card(waiting: OpenQuestion, seat: Seat) -> QuestionCard:
    owner, asked = waiting.owner, waiting.asked
    answers = admits(asked, seat)
    words = [waiting.subject, waiting.headline, waiting.lines, waiting.question]
    subject, headline, lines, question = unmasked(words, waiting.lines, seat)
    return QuestionCard(
        key=waiting.key,
        subject=subject,
        headline=headline,
        lines=shown_lines(lines, waiting.audience, seat),
        waits_for=owner.keeper.name if owner and owner.keeper and asked != GM else "",
        secret=waiting.audience == GM,
        owner=owner.name if owner and answers else "",
        request=vars(waiting)["action"] == AskForPoints.key,
        question=QUESTION.validate_python(question) if answers else None,
    )
