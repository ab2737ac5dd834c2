"""What every template knows of the campaign and the request, with no way back to either."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, QueryDict

from campaign.models import Seat
from campaign.reading.cache import cached
from rules.game import Game
from rules.sheets import PoolRule, Row, Speciality


@dataclass(frozen=True)
class GameView:
    """A game without its house tables, some of which only the GM may read."""

    title: str
    credit: str
    has_combat: bool
    leads_with_planner: bool
    keeps_time: bool
    mission_points: bool
    pools: Sequence[PoolRule]
    specialities: Sequence[Speciality]
    creation_moves: Sequence[Row]
    gm_moves: Sequence[Row]
    gm_skills: Sequence[Row]

    @classmethod
    @lru_cache(maxsize=256)
    def of(cls, game: Game[Any]) -> "GameView":
        return cls(
            title=game.title,
            credit=game.credit,
            has_combat=game.has_combat,
            leads_with_planner=game.leads_with_planner,
            keeps_time=game.keeps_time,
            mission_points=game.has_combat and game.house.mission_points,
            pools=game.pools(),
            specialities=game.specialities(),
            creation_moves=game.creation_moves,
            gm_moves=game.gm_moves,
            gm_skills=game.gm_skills,
        )


@dataclass(frozen=True)
class CampaignView:
    key: str
    name: str
    game: GameView
    state: Any
    session: Any  # the game session under way, if there is one

    @classmethod
    def of(cls, seat: Seat) -> "CampaignView":
        campaign = seat.campaign

        def make() -> CampaignView:
            state, session = campaign.state, campaign.state.open_session
            game = GameView.of(campaign.game)
            return cls(
                campaign.key, campaign.name, game, state.view(seat), session and session.view(seat)
            )

        key = ("campaign", campaign.name, campaign.version_of(), seat.viewer)
        return cached(key, make, "tables")


@dataclass(frozen=True)
class SeatView:
    key: str
    name: str
    is_gm: bool
    real_dice: bool

    @classmethod
    def of(cls, seat: Seat) -> "SeatView":
        return cls(seat.key, seat.name, seat.is_gm, seat.real_dice)


@dataclass(frozen=True)
class Address:
    """Where the page is."""

    path: str
    in_full: str  # with the query
    query: QueryDict
    route: str
    viewing_as: bool  # a GM is looking at it as a player

    @classmethod
    def of(cls, request: HttpRequest) -> "Address":
        route = request.resolver_match and request.resolver_match.url_name
        viewing_as = "viewing_as" in vars(request)
        return cls(request.path, request.get_full_path(), request.GET, route or "", viewing_as)
