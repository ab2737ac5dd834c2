from django import template

from campaign.models import Seat
from missions.intelligence.insights import answer_on
from missions.intelligence.readings import Reading, readings, reports_of
from missions.models import Dossier

register = template.Library()
register.filter(answer_on)


@register.simple_tag
def reports_on(dossier: Dossier, seat: Seat) -> list[Reading]:
    return list(readings(list(reports_of(seat).filter(about=dossier)), seat))
