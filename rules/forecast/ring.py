"""A board that nobody watches. It plays the same procedures, and keeps only their effects."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.actions import Inputs, Situation, among
from rules.board import Board
from rules.effects import Effect
from rules.procedure import Choice, Decision, Look, Procedure, Progress, Roll


class Part(NamedTuple):
    inputs: Inputs
    named: list[str]  # the other figures that they name


Parsed = dict[Hashable, list[Part]]


@dataclass
class Ring(Board):
    """`ask` must answer everything. Fights between the same sides can share `parsed`."""

    parsed: Parsed = field(default_factory=dict)

    def act(
        self, key: str, action: str, inputs: Mapping[str, Any], *, by_gm: bool = False
    ) -> list[Progress]:
        figures, move = self.figures, (key, action, repr(inputs))
        if move not in self.parsed:
            self.parsed[move] = [
                Part(part, [k for k, each in figures.items() if k != key and among(keys, each)])
                for part, keys in self.parts(action, inputs)
            ]
        for part, named in self.parsed[move]:
            others = tuple([figures[each] for each in named])
            situation = Situation(
                figures[key], self.game.house, others, self.phase, by_gm, self.tokens, final=True
            )
            self.apply(self._effects(self.game.actions[action].run(situation, part)))
        return []

    def _effects(self, procedure: Procedure) -> list[Effect]:
        costs: list[Effect] = []
        reply: Any = None
        try:
            while True:
                step, reply = procedure.send(reply), None
                if type(step) is Look:
                    reply = self.figures[step.who]
                elif type(step) is Roll or type(step) is Decision:
                    reply = self.ask(step)
                if type(step) is Decision and type(reply) is Choice:
                    costs += (o.cost for o in step.options if o.cost and o.key == reply.option)
        except StopIteration as end:
            return [*costs, *end.value.effects]
