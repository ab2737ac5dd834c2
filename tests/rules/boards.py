"""A board whose dice and decisions come from a script."""

from rules.board import Board
from rules.procedure import Choice, Roll


class ScriptedBoard(Board):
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
