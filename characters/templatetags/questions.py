from django import template

from campaign.memory import remember
from campaign.models import Seat
from characters.actions.questions import QuestionCard, open_questions, question_cards
from characters.models import Character, OpenQuestion

register = template.Library()


@register.simple_tag
def questions_for(seat: Seat) -> list[QuestionCard]:
    """A tag, because every page shows them, the lower app's pages too."""
    key = ("questions", seat.viewer, *seat.campaign.edition(OpenQuestion, Character, Seat))
    return remember(key, lambda: question_cards(open_questions(seat.campaign_id), seat))
