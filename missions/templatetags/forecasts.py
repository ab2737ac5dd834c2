from fractions import Fraction
from typing import Any

from django import template

from campaign.models import Campaign
from missions.forecasts.panel import panel
from missions.forecasts.sides import key_of
from missions.models import Force
from rules.forecast.tally import Estimate
from rules.words import percent

register = template.Library()


@register.simple_tag
def forecast_for(campaign: Campaign, force: Force | None) -> dict[str, Any]:
    return panel(campaign, key_of(force))


@register.filter
def along(share: float) -> str:
    """A place or a width on a chart."""
    return f"{share:.1%}"


@register.filter
def give_or_take(chance: Estimate) -> str:
    return f"{percent(Fraction(chance.value))} ± {max(1, round(chance.margin * 100))}"
