"""Obstacles chosen and cast so that every agent has a moment."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from missions.writer.circumstances import Member
from missions.writer.dealer import Dealer
from missions.writer.places import mentions
from missions.writer.rows import Obstacle
from missions.writer.tone import load_talents

AT_THE_SITE = 2
SPARE = 3  # talents of each agent, for which they are named at any way that is still free


@lru_cache(maxsize=256)
def talents_in(strengths: tuple[str, ...]) -> dict[str, str]:
    """Talents, the best first, each with the strength that shows it."""
    found: dict[str, str] = {}
    for strength in strengths:
        for talent, keywords in load_talents().items():
            if mentions(strength, keywords):
                found.setdefault(talent, " ".join(strength.split()))
    return found


def choose_obstacles(
    rows: Sequence[Obstacle],
    others: Sequence[Obstacle],
    dealer: Dealer,
    team: Sequence[Member],
    used: Sequence[str],
) -> tuple[str, ...]:
    """The site's own. Freshness gives way to an agent whom the `others` leave nothing to do."""
    deck = {row.key: row for row in dealer.allowed(rows)}
    best = (next(iter(talents_in(each.strengths)), "") for each in team)
    idle = Counter(filter(None, best)) - Counter(talent for row in others for talent in row.ways)
    chosen = []
    for _ in range(min(AT_THE_SITE, len(deck))):
        served = {key: len(row.ways.keys() & idle) for key, row in deck.items()}
        most = max(served.values())
        chosen.append(dealer.word((key for key in deck if served[key] == most), used))
        idle -= Counter(list(deck.pop(chosen[-1]).ways))
    return tuple(chosen)


def cast_ways(
    obstacles: Sequence[Obstacle], team: Sequence[Member]
) -> dict[tuple[int, str], list[Member]]:
    """Who is named for each way past, by the obstacle's position and the way's talent."""
    cast: dict[tuple[int, str], list[Member]] = {
        (position, talent): [] for position, row in enumerate(obstacles) for talent in row.ways
    }
    ranks = {each: list(talents_in(each.strengths)) for each in team}

    def named_at(position: int) -> list[Member]:
        return [each for talent in obstacles[position].ways for each in cast[position, talent]]

    for member in sorted(team, key=lambda each: not ranks[each]):
        own = ranks[member]
        *_, way = min(
            (
                talent not in own,
                len(named),
                own.index(talent) if talent in own else 0,
                len(named_at(position)),
                (position, talent),
            )
            for (position, talent), named in cast.items()
        )
        cast[way].append(member)
    for (position, talent), named in cast.items():
        able = [
            each
            for each in team
            if talent in ranks[each][:SPARE] and each not in named_at(position)
        ]
        if able and not named:
            moments = Counter(each for members in cast.values() for each in members)
            named.append(min(able, key=lambda each: (moments[each], ranks[each].index(talent))))
    return cast


def way_past(way: str, talent: str, named: Sequence[Member], rolls: tuple[str, ...]) -> str:
    """Its roll is in brackets, where the GM screen finds it."""
    strength = talents_in(named[0].strengths).get(talent, "") if named else ""
    roll = strength if strength in rolls else talents_in(rolls).get(talent, strength)
    who = " or ".join(" ".join(each.name.split()) for each in named) or "Someone"
    return f"{who} could {way} ({roll})" if roll else f"{who} could {way}"
