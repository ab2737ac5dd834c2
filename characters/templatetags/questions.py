from django import template

from campaign.models import Seat
from characters.actions.questions import QuestionCard, open_questions, question_cards

register = template.Library()


@register.simple_tag
def questions_for(seat: Seat) -> list[QuestionCard]:
    """A tag, because every page shows them, the lower app's pages too."""
    return question_cards(open_questions(seat.campaign_id), seat)
