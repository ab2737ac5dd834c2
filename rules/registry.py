from typing import Any

from rules.classified.game import Classified
from rules.game import Game
from rules.impossible_missions.game import ImpossibleMissions
from rules.rhand.game import Rhand
from rules.subterfuge.game import Subterfuge
from rules.top_secret.game import TopSecret

GAMES: dict[str, type[Game[Any]]] = {
    game.key: game for game in (ImpossibleMissions, Classified, Subterfuge, TopSecret, Rhand)
}
