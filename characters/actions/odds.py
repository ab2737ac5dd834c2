"""The odds that an action's dialog shows. A submission that succeeds never works them out."""

from collections.abc import Callable
from functools import cache
from typing import Any

from campaign.models import Seat
from characters.figures import cast, figure, known_to
from characters.models import Character
from rules.actions import Action, Preview, Situation
from rules.figures import Phase
from rules.refusal import Refusal
from rules.weapons import require_rounds


def situation_of(seat: Seat, actor: Character) -> Situation[Any]:
    """Built from what the seat knows, so no form or odds can give a secret away."""
    campaign = seat.campaign
    figures = {c.key: figure(c, seat) for c in known_to(seat, cast(campaign))}
    own = figures.pop(actor.key)
    phase = Phase(campaign.state.phase)
    others, tokens = tuple(figures.values()), campaign.state.tokens
    return Situation(own, campaign.game.house, others, phase, seat.is_gm, tokens)


def odds_of(
    rule: Action[Any, Any], situation: Situation[Any], inputs: dict[str, Any]
) -> dict[str, Callable[[], object]]:
    """For a template's context, which calls them."""

    @cache
    def foreseen() -> tuple[Preview | None, str]:
        try:
            given = rule.inputs.model_validate(inputs)
            preview = rule.preview(situation, given)
            if inputs.get("target"):
                require_rounds(rule, situation.actor, given)
            return preview, ""
        except Refusal as refusal:
            return None, refusal.message

    return {"preview": lambda: foreseen()[0], "impossible": lambda: foreseen()[1]}
