from typing import Any

from rules.classified.game import Classified
from rules.game import Game
from rules.impossible_missions.game import ImpossibleMissions

GAMES: dict[str, type[Game[Any]]] = {game.key: game for game in (ImpossibleMissions, Classified)}
