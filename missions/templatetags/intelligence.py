from django import template

from missions.files.reports.insights import answer_on

register = template.Library()
register.filter(answer_on)
