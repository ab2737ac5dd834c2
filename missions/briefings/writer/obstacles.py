"""Obstacles chosen and cast so that every agent has a moment."""

import re
from collections.abc import Iterable, Sequence

from missions.briefings.writer.circumstances import Member
from missions.briefings.writer.dealer import Dealer, narrow, unused
from missions.briefings.writer.tone import Obstacle, load_talents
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
    wanted = [next(iter(talents), "") for talents in map(talents_of, team)]
    dealer.rng.shuffle(wanted)
    chosen = []
    for _ in range(4 if len(team) > 3 else dealer.rng.choice((3, 4))):
        suited = narrow(list(deck.values()), lambda row: set(wanted[:1]) & row.ways.keys())
        fresh = [deck[key] for key in unused((row.key for row in suited), used)]
        dealer.rng.shuffle(fresh)
        # In a large team one obstacle has to serve several agents.
        best = max(fresh, key=lambda row: len(wanted) > 4 and len(row.ways.keys() & wanted))
        chosen.append(deck.pop(best.key).key)
        for talent in best.ways:
            if talent in wanted:
                wanted.remove(talent)
        wanted = [talent for talent in wanted if talent]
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
