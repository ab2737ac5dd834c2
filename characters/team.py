"""Which agents take part when the GM calls on the whole team."""

from characters.figures import figure, in_action
from characters.models import Character


def on_the_team(character: Character) -> bool:
    return character.agent and character.in_play and not character.half_made


def why_left_out(character: Character) -> str:
    """Why a loaded character sits out a team roll or a new fight unless the GM ticks them."""
    if not in_action(character):
        return figure(character).out_of_action
    return "away" if character.away else ""
