"""Chooses what really happened, the scenes that it gives rise to, and the traces that it left."""

from collections.abc import Sequence
from typing import Any

from missions.writer.circumstances import Member
from missions.writer.dealer import find
from missions.writer.facts import SUSPECTS, WITNESSES
from missions.writer.frames import Frame
from missions.writer.holding import Holding
from missions.writer.obstacles import choose_obstacles
from missions.writer.rows import Row, Setting
from missions.writer.shapes import STAGES

LEADS = (1, 2, 2, 2, 3, 3)  # how many of the runner's errands become scenes
TELLS = 6  # three of the culprit's, and three more that only the others have
PLANS = 10**6


class Plotting:
    def __init__(self, holding: Holding, frame: Frame, team: Sequence[Member]) -> None:
        self.holding, self.frame, self.team = holding, frame, team
        self.clues: dict[str, tuple[str, ...]] = {}
        self.used = [
            key
            for facts in holding.seen
            for name, keys in facts.clues.items()
            if name != "decoys"
            for key in keys
        ]

    def choose(self) -> dict[str, Any]:
        """Facts, by name."""
        holding, frame, own = self.holding, self.frame, self.frame.mission_type
        stages = self._stages()
        finale = holding.row("finale", frame.suited(own.finales), holding.lap)
        scenes: dict[str, Setting] = {
            "opening": holding.row("opening", frame.suited(own.openings)),
            "middle": holding.row("middle", frame.suited(own.middles), holding.lap),
            "site": holding.row("site", frame.suited(frame.site.scenes)),
            "finale": finale,
        }
        for stage in stages:  # each deck at its own pace, or errands would come in fixed sets
            turn = holding.turn + STAGES.index(stage) * (holding.seed // 7)
            scenes[stage] = holding.row(stage, frame.leads(stage), turn)
        for name in ("middle", *stages):
            self._deal(name, scenes[name].traces, 2)
        self._deal("site", own.job.traces, 2)
        self._deal("finale", finale.traces, 1)  # the handout is the other
        self._deal("loose_end", finale.loose_ends, 1)
        return {name: row.key for name, row in scenes.items()} | {
            "stages": stages,
            "truth": self._truth(),
            "clues": self.clues,
            "setback": holding.row("setback", frame.deck("setback")).key,
            "handout": holding.row("handout", frame.deck("handout"), holding.turn).key,
            "obstacles": self._obstacles(list(scenes.values())),
            "plan": holding.held.plan or holding.rng.randrange(1, PLANS),
        }

    def _stages(self) -> tuple[str, ...]:
        locked, rng = self.holding.locked, self.holding.rng
        chosen = set(self.holding.held.stages).intersection(STAGES) or set(
            rng.sample(STAGES, rng.choice(LEADS))
        )
        chosen |= {
            each for each in STAGES if getattr(locked, each) or getattr(locked, WITNESSES[each])
        }
        return tuple(each for each in STAGES if each in chosen)

    def _truth(self) -> str:
        holding, frame = self.holding, self.frame
        if frame.shape.secret != "culprit":
            secret = holding.row("truth", frame.secrets, holding.turn)
            self._deal("truth", secret.traces, 3)
            return secret.key
        self._deal("betrayal", frame.suited(frame.tone.betrayals), 1)
        tells = frame.suited(frame.tone.tells)
        signs = self._deal("tells", tells, 3)
        decoys = [row for row in tells if row.key not in signs]
        # Only a tell that has left a trace counts as used, so any other will do here.
        held = holding.held.clues.get("decoys", ())
        self.clues["decoys"] = holding.dealer.hand(
            decoys, TELLS - 3, held, (), holding.rng.randrange(PLANS)
        )
        for number, key in enumerate(signs):
            self._deal(f"tell_{number}", find(tells, key).traces, 1)
        culprit = holding.held.truth
        return culprit if culprit in SUSPECTS else holding.rng.choice(SUSPECTS)

    def _deal(self, name: str, rows: Sequence[Row], size: int) -> tuple[str, ...]:
        holding = self.holding
        turn = holding.turn if name in ("tells", "betrayal") else holding.lap
        held = holding.held.clues.get(name, ())
        self.clues[name] = holding.dealer.hand(rows, size, held, self.used, turn)
        return self.clues[name]

    def _obstacles(self, scenes: Sequence[Setting]) -> tuple[str, ...]:
        holding, frame = self.holding, self.frame
        if holding.held.obstacles and frame.admits(
            "obstacles", holding.held, holding.dealer.struck
        ):
            return holding.held.obstacles
        others = [
            frame.mission_type.job.obstacle,
            *(each.obstacle for each in scenes if each.obstacle),
        ]
        used = [key for facts in holding.seen for key in facts.obstacles]
        deck = frame.suited(frame.site.obstacles)
        return choose_obstacles(deck, others, holding.dealer, self.team, used)
