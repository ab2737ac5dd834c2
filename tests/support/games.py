"""What the contract suites run over: the printed games, and the starting points of your own."""

from rules.registry import GAMES, STARTING_POINTS, chosen_game, load_game

CHOICES = (*GAMES, *STARTING_POINTS)


def game_of(choice, **house_rules):
    key, tables = chosen_game(choice)
    return load_game(key, tables | house_rules)


FIGHTING = [choice for choice in CHOICES if game_of(choice).combat]


def with_start(*starts):
    """The printed games and these starting points, for a slow suite or a general one."""
    return (*GAMES, *(STARTING_POINTS[each].key for each in starts))


def toughest(game):
    """Of its stock opponents."""
    return max(game.making.opponents(), key=lambda each: game.combat_value(game.figure_of(each)))
