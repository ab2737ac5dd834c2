"""The moments of play at which conditions end and a game's own rules take a hand."""

from collections.abc import Iterable
from typing import Any

from campaign.log.write import Draft
from characters.actions.effects import apply_effects
from characters.actions.operations import follow
from characters.figures import figure, load
from characters.models import Character
from rules.figures import Event

_IN_A_FIGHT = {Event.INITIATIVE, Event.NEXT_TURN, Event.TURN_END, Event.NEW_ROUND, Event.FIGHT_END}
# Whatever was to end sooner has ended by these.
_OUTLASTS = {Event.FIGHT_END: _IN_A_FIGHT, Event.MISSION_END: _IN_A_FIGHT | {Event.MISSION_END}}


def befall(draft: Draft, event: Event, whom: Iterable[Character] | None = None) -> None:
    """Have an event happen to these characters, or to all."""
    campaign = draft.write.campaign
    chosen = {} if whom is None else {"pk__in": [each.pk for each in whom]}
    for character in load(campaign, archived=False, **chosen):
        effects = campaign.game.on(event, figure(character)) if character.in_play else ()
        for condition in character.conditions.all():
            if condition.until in _OUTLASTS.get(event, {event}):
                draft.archive(condition)
        follow(draft.write, draft.entry, apply_effects(draft, effects))


def open_session(draft: Draft, **signal: Any) -> None:
    befall(draft, Event.SESSION_START)
