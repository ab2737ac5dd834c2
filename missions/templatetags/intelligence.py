from typing import Any

from django import template

from campaign.models import Seat
from missions.intelligence.insights import answer_on
from missions.intelligence.readings import Reading, readings, reports_of

register = template.Library()
register.filter(answer_on)


@register.simple_tag
def reports_on(dossier: Any, seat: Seat) -> list[Reading]:
    return list(readings(list(reports_of(seat).filter(about__key=dossier.key)), seat))
