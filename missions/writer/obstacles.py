"""Obstacles chosen and cast so that every agent has a moment."""

import re
from collections.abc import Iterable, Sequence
from math import ceil

from missions.writer.briefing import Member
from missions.writer.dealer import Dealer
from missions.writer.tone import Obstacle, load_talents
from rules.words import fold


def talents_of(member: Member) -> dict[str, str]:
    """Talents, the best first, each with the strength that shows it."""
    found: dict[str, str] = {}
    for strength in member.strengths:
        words = re.findall(r"\w+", fold(strength))
        for talent, keywords in load_talents().items():
            if any(_matches(word, keyword) for word in words for keyword in keywords):
                found.setdefault(talent, " ".join(strength.split()))
    return found


def _matches(word: str, keyword: str) -> bool:
    return word.startswith(keyword[:-1]) if keyword.endswith("*") else word == keyword


def choose_obstacles(
    rows: Sequence[Obstacle], dealer: Dealer, team: Sequence[Member], used: Sequence[str]
) -> tuple[str, ...]:
    deck = {row.key: row for row in dealer.allowed(rows)}
    wanted = [next(iter(talents)) for talents in map(talents_of, team) if talents]
    dealer.rng.shuffle(wanted)
    chosen = []
    for left in range(4 if len(team) > 3 else dealer.rng.choice((3, 4)), 0, -1):
        # Freshness gives way when each obstacle has to serve several agents.
        served = {key: len(row.ways.keys() & wanted) for key, row in deck.items()}
        enough = min(ceil(len(wanted) / left), max(served.values()))
        key = dealer.word((key for key in deck if served[key] >= enough), used)
        chosen.append(key)
        for talent in deck.pop(key).ways.keys() & wanted:
            wanted.remove(talent)
    return tuple(chosen)


def cast_ways(
    obstacles: Sequence[Obstacle], team: Iterable[Member]
) -> dict[tuple[int, str], list[str]]:
    """Who is named for each way past, by the obstacle's position and the way's talent."""
    cast: dict[tuple[int, str], list[str]] = {
        (position, talent): [] for position, row in enumerate(obstacles) for talent in row.ways
    }
    gifted = [(member, talents_of(member)) for member in team]
    for member, talents in sorted(gifted, key=lambda pair: not pair[1]):
        ranks = {talent: rank for rank, talent in enumerate(talents)}
        *_, way = min(
            (
                talent not in ranks,
                len(names),
                ranks.get(talent, 0),
                sum(len(cast[position, other]) for other in obstacles[position].ways),
                (position, talent),
            )
            for (position, talent), names in cast.items()
        )
        name, strength = " ".join(member.name.split()), talents.get(way[1])
        cast[way].append(f"{name} ({strength})" if strength else name)
    return cast
