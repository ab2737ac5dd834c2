from fractions import Fraction

from django import template

from rules.forecast.tally import Estimate
from rules.words import percent

register = template.Library()


@register.filter
def along(share: float) -> str:
    """A place or a width on a chart."""
    return f"{share:.1%}"


@register.filter
def give_or_take(chance: Estimate) -> str:
    return f"{percent(Fraction(chance.value))} ± {max(1, round(chance.margin * 100))}"
