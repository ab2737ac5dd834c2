from django import template

from missions.intelligence.insights import answer_on

register = template.Library()
register.filter(answer_on)
