"""Boards for tests: one that keeps the working, and one whose dice come from a script."""

from dataclasses import dataclass, field

from rules.actions import Situation
from rules.board import Board
from rules.procedure import Choice, Look, Outcome, Roll, play
from rules.weapons import require_rounds


@dataclass
class WatchedBoard(Board):
    """Plays as a campaign does. Each method returns the progress of the actions that it ran."""

    played: list = field(default_factory=list)

    def situation(self, key, *, by_gm=False, others=None):
        keys = [each for each in self.figures if each != key] if others is None else others
        present = tuple(self.figures[each] for each in keys)
        return Situation(
            self.figures[key], self.game.house, present, self.phase, by_gm, self.tokens
        )

    def act(self, key, action, inputs, *, by_gm=False):
        """An action that `ask` leaves open does nothing."""
        rule, before = self.game.actions[action], len(self.played)
        parts = list(self.parts(key, action, inputs))
        if len(parts) > 1:
            require_rounds(rule, self.figures[key], rule.inputs.model_validate(inputs))
        for part, named in parts:
            situation = self.situation(key, by_gm=by_gm, others=named)
            progress = play(rule.run(situation, part), {}, self._answer)
            self.played.append(progress)
            if isinstance(progress.state, Outcome):
                self.apply((*progress.costs.values(), *progress.state.effects))
        return self.played[before:]

    def befall(self, event, *keys):
        before = len(self.played)
        super().befall(event, *keys)
        return self.played[before:]

    def apply(self, effects):
        before = len(self.played)
        super().apply(effects)
        return self.played[before:]

    def _answer(self, question):
        return self.figures[question.who] if isinstance(question, Look) else self.ask(question)


class ScriptedBoard(WatchedBoard):
    def __init__(self, game, **options):
        super().__init__(game, {}, self._next, **options)
        self.script, self.asked = [], []

    def _next(self, question):
        self.asked.append(question)
        if not self.script:
            return None
        answer = self.script.pop(0)
        if not isinstance(answer, str):
            return answer
        return question.dice.read(answer) if isinstance(question, Roll) else Choice(answer)

    def __getitem__(self, key):
        return self.figures[key]

    def play(self, key, action, *script, by_gm=False, **inputs):
        """Each of `script` is typed faces or an option. Returns the action's own progress."""
        return self._scripted(script, lambda: self.act(key, action, inputs, by_gm=by_gm))[0]

    def happen(self, event, *script, to=()):
        return self._scripted(script, lambda: self.befall(event, *to))

    def _scripted(self, script, run):
        self.script, self.asked = list(script), []
        played = run()
        assert not self.script, f"never asked for {self.script}"
        return played
