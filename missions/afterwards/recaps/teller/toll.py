"""What it cost and what it paid: each agent's injuries, fate and points, as net results."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from campaign.log.replay import COUNT
from characters.models import Character
from missions.afterwards.recaps.teller.stretches import DOWNTIME_EVENTS, Moved, Stretch, found_in
from missions.afterwards.recaps.teller.wording import (
    Names,
    clauses,
    escaped,
    few,
    grouped,
    quoted,
    sentence,
    some,
    were,
)
from rules.figures import Status
from rules.sheets import Track
from rules.words import listed, with_article

MOST_INJURIES = 2  # of one agent; any more are told only by where they are
MOST_AWARDS = 3  # any more are told as totals, without their reasons
_PATCHED_UP = "hurt, but soon patched up"
_FATES = {  # of one agent, and of several
    Status.DEAD.value: ("was killed", "were killed"),
    Status.DYING.value: ("was left dying", "were left dying"),
    Status.CAPTURED.value: ("was captured", "were captured"),
    Status.TAKEN_OUT.value: ("was taken out", "were taken out"),
    Status.RETIRED.value: ("retired", "retired"),
    Status.ACTIVE.value: ("was back in action", "were back in action"),
}


class Harm:
    """How each agent's wounds went over a stretch."""

    def __init__(self, stretch: Stretch) -> None:
        self.fates = _fates(stretch)
        self.hurt: dict[Character, list[tuple[Track, int]]] = {}
        self.patched: dict[Character, str] = {}  # how each is, whose harm has fallen
        self.changed: dict[Character, int] = {}  # when any of their wounds last did
        moves = (each for each in stretch.changes if each.record_type == "wound")
        wounds = grouped((each.key, each) for each in moves)
        for wound in found_in(stretch.known.wounds, wounds):
            if wound.track and self.fates.get(wound.character) != Status.DEAD:
                self._weigh(wound.character, wound.track, wounds[wound.key])
        noted = (each.key for each in stretch.moves("condition", "archived"))
        self.noted = found_in(stretch.known.injuries, noted)
        for agent in (*self.hurt, *(each.character for each in self.noted)):
            self.patched.pop(agent, None)

    def _weigh(self, agent: Character, track: Track, moves: list[Moved]) -> None:
        levels = _levels(moves)
        stamps = (each.stamp for each in moves if not each.undone)
        self.changed[agent] = max([self.changed.get(agent, 0), *stamps])
        # A slip of the finger that was put right is no injury.
        struck = any(m.after > m.before and not (m.by_hand or m.undone) for m in moves)
        if levels[-1] > (min(levels) if struck else levels[0]):
            self.hurt.setdefault(agent, []).append((track, min(levels[-1], len(track.levels) - 1)))
        elif struck:
            self.patched[agent] = _PATCHED_UP
        elif levels[-1] < levels[0]:
            # With several tracks, one that is clear says nothing of the others.
            fit = not levels[-1] and len(agent.campaign.game.sheet.tracks(agent.ratings)) == 1
            self.patched.setdefault(agent, "fit again" if fit else "on the mend")

    def take_healing(self, before: int) -> tuple[int, dict[Character, str]]:
        """Old wounds that had healed by that stamp, and when the last did. They are told apart."""
        healed = {
            agent: self.patched.pop(agent)
            for agent, state in list(self.patched.items())
            if state != _PATCHED_UP and self.changed[agent] < before
        }
        return max((self.changed[each] for each in healed), default=0), healed


def mending(states: dict[Character, str], names: Names) -> Iterator[str]:
    for state, agents in grouped((state, agent) for agent, state in states.items()).items():
        yield sentence(f"{names.all(agents)} {were(len(agents))} {state}")


def wounds(harm: Harm, names: Names) -> Iterator[str]:
    injuries = {agent: _injuries(marks) for agent, marks in harm.hurt.items()}
    for each in harm.noted:
        injuries.setdefault(each.character, []).append(_noted(each.label))
    alike = grouped((few(words), agent) for agent, words in injuries.items())
    verbs = cycle(("came away", "ended up", "finished"))
    told = [f"{names.each(agents)} {next(verbs)} with {words}" for words, agents in alike.items()]
    for place in range(0, len(told), 2):
        yield sentence(", and ".join(told[place : place + 2]))

    yield from mending(harm.patched, names)
    shared = grouped((fate, agent) for agent, fate in harm.fates.items())
    told = [f"{names.all(who)} {_FATES[fate][len(who) > 1]}" for fate, who in shared.items()]
    yield sentence(clauses(told))


def _fates(stretch: Stretch) -> dict[Character, str]:
    moves = grouped((each.key, each) for each in stretch.moves("character", "status"))
    return {
        agent: moves[agent.key][-1].after
        for agent in found_in(stretch.known.agents, moves)
        if moves[agent.key][0].before != moves[agent.key][-1].after
    }


def _levels(moves: list[Moved]) -> list[int]:
    """Where a wound began, and each level since, as if the undone changes had never been made."""
    levels = [moves[0].before]
    for each in moves:
        if not each.undone:
            replayed = each.meant and each.before != levels[-1]
            levels.append(
                COUNT.validate_python(each.meant).after(levels[-1]) if replayed else each.after
            )
    return levels


def _injuries(marks: list[tuple[Track, int]]) -> list[str]:
    parts = list(dict.fromkeys(track.part.replace("_", " ") for track, _ in marks))
    if len(marks) > MOST_INJURIES and all(parts):
        return [f"injuries to the {listed(parts)}"]
    alike = grouped((_injury(track, level), track.part) for track, level in marks)
    return [
        _placed(words, [part.replace("_", " ") for part in where if part])
        for words, where in alike.items()
    ]


def _placed(injury: str, parts: list[str]) -> str:
    return f"{injury} to {listed(f'the {each}' for each in parts)}" if parts else injury


def _injury(track: Track, level: int) -> str:
    name = track.levels[level].name
    if track.reserve and name.isdigit():
        return f"{'no' if name == '0' else name} {track.label} left"
    if track.part and name.isdigit():  # its label ends with the kind: "Left arm bruises"
        return some(level, track.label.split()[-1].removesuffix("s"))
    if track.part:
        return with_article(f"{name.lower().replace(' ', '-')} injury")
    if track.noun:
        return with_article(f"{name.lower()} {track.noun}")
    # A GM's own level may describe the wound or the agent, so it is only quoted.
    return f"{track.label} at {name if name.isdigit() else f'“{name}”'}"


def _noted(label: str) -> str:
    """An injury in a player's words: "a wrenched shoulder", "cracked ribs"."""
    words = label if label[:2].isupper() else label[:1].lower() + label[1:]
    bare = words.endswith("s") or words.startswith(("a ", "an ", "the ")) or words[:1].isdigit()
    return words if bare else with_article(words)


def points(stretch: Stretch, names: Names) -> Iterator[str]:
    awarded = {each.name for each in stretch.known.campaign.game.pools() if each.awarded}
    spent: Counter[tuple[Character, str]] = Counter()
    earned: Counter[tuple[Character, str, str]] = Counter()
    moves = grouped((each.key, each) for each in stretch.moves("resource", "value"))
    for pool in found_in(stretch.known.pools, moves):
        agent, stepped = pool.character, 0
        for move in moves[pool.key]:
            amount = move.after - move.before
            if move.event in (*DOWNTIME_EVENTS, "pools.restarted"):
                continue
            if move.by_hand and not (move.reason and amount > 0 and pool.name in awarded):
                stepped += amount
            elif amount < 0:
                spent[agent, pool.label] -= amount
            elif pool.name in awarded:  # any other rise is a refill
                earned[agent, pool.label, move.reason] += amount
        if stepped > 0 and pool.name in awarded:
            earned[agent, pool.label, ""] += stepped
        else:
            spent[agent, pool.label] -= stepped
    yield from _earnings(earned, names)
    yield _spending(+spent, names)


def _earnings(earned: Counter[tuple[Character, str, str]], names: Names) -> Iterator[str]:
    awards = grouped(((f"{n} {label}", why), agent) for (agent, label, why), n in earned.items())
    if len(awards) <= MOST_AWARDS:
        for (amount, why), agents in awards.items():
            reason = f" (“{quoted(escaped(why)).removesuffix('.')}”)" if why else ""
            yield sentence(f"{names.each(agents)} earned {amount}{reason}")
        return
    totals: Counter[tuple[Character, str]] = Counter()
    for (agent, label, _), count in earned.items():
        totals[agent, label] += count
    yield _shares(totals, "earned", names)


def _spending(spent: Counter[tuple[Character, str]], names: Names) -> str:
    if len({agent for agent, _ in spent}) <= 2 and len(spent) <= 2:
        return _shares(spent, "spent", names)
    totals: Counter[str] = Counter()
    for (_, label), count in spent.items():
        totals[label] += count
    return f"In all, the team spent {listed(f'{n} {label}' for label, n in totals.most_common())}."


def _shares(counts: Counter[tuple[Character, str]], verb: str, names: Names) -> str:
    """The verb is said once, and so is a pool that all share: "Rex spent 2 XP and Mina 3"."""
    own = grouped((agent, (count, label)) for (agent, label), count in counts.items())
    one_pool = len({label for _, label in counts}) == 1
    told: list[str] = []
    for share, who in grouped((tuple(share), agent) for agent, share in own.items()).items():
        amounts = listed(str(n) if told and one_pool else f"{n} {label}" for n, label in share)
        if told:
            told.append(f"{names.all(who)} {amounts}{' each' * (len(who) > 1)}")
        else:
            told.append(f"{names.each(who)} {verb} {amounts}")
    return sentence(clauses(told))
