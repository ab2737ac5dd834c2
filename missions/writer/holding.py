"""What is settled before any choice is made: the locks, the wishes and the memory."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from missions.writer.circumstances import Circumstances
from missions.writer.dealer import Dealer, misfit
from missions.writer.facts import LABELS, read_leniently, read_locked
from missions.writer.rows import AnyRow


class Holding:
    def __init__(
        self,
        seed: int,
        circumstances: Circumstances,
        locked: Mapping[str, Any],
        wanted: Mapping[str, Any],
    ) -> None:
        self.seed, self.rng = seed, Random(f"mission {seed}")
        # It slips now and then, or a deck as long as that of the types would keep in step with it.
        self.turn = seed + seed // 23
        self.lap = seed // 10  # about how often the seeds so far have gone round a deck
        self.dealer = Dealer(self.rng, circumstances.struck)
        self.locked = read_locked(locked)
        self.held = read_leniently({**wanted, **locked})
        self.past = [read_leniently(each.facts) for each in circumstances.past]
        self.seen = [*map(read_leniently, circumstances.offered), *self.past]

    def row(self, name: str, rows: Sequence[AnyRow], turn: int | None = None) -> AnyRow:
        """For a fact that is one row: the one that is held if it is there, or else a fresh one."""
        key = getattr(self.held, name)
        if getattr(self.locked, name) and all(row.key != key for row in self.dealer.allowed(rows)):
            raise misfit(LABELS[name])
        used = (getattr(facts, name) for facts in self.seen)
        return self.pick(LABELS[name], rows, key, used, turn)

    def pick(
        self,
        label: str,
        rows: Sequence[AnyRow],
        key: str,
        used: Iterable[object],
        turn: int | None = None,
    ) -> AnyRow:
        same = [row for row in self.dealer.allowed(rows) if row.key == key]
        return same[0] if same else self.dealer.row(label, rows, used, turn)
