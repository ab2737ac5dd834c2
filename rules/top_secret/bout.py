"""One exchange in close combat: its fighters as they change, and the effects so far."""

from rules.actions import Situation
from rules.dice import Dice
from rules.effects import Effect, Impose, Lift, Start
from rules.figures import Condition, Figure
from rules.procedure import Roll, Steps, look, roll
from rules.top_secret import states as s
from rules.top_secret.body import LOCATIONS
from rules.top_secret.house import HouseRules
from rules.words import counted
from rules.working import Line, show

GameSituation = Situation[HouseRules]

# What a follow-up check is made against.
CHOKE, LANDING, SURPRISE = "choke", "landing", "surprise"


class Bout:
    """Figures are passed by key, so that each step sees what the steps before it did."""

    def __init__(self, situation: GameSituation) -> None:
        self.house = situation.house
        self.actor = situation.actor.key
        self.effects: list[Effect] = []
        self._figures = {each.key: each for each in (situation.actor, *situation.others)}

    def __getitem__(self, who: str) -> Figure:
        return self._figures[who]

    def refresh(self, key: str, who: str) -> Steps[Figure]:
        """Take in whatever befell a figure while this waited."""
        self._figures[who] = yield from look(key, self[who])
        for effect in self.effects:
            if isinstance(effect, Impose | Lift) and effect.who == who:
                self._note(effect)
        return self[who]

    def impose(
        self, who: str, condition: Condition, value: int | None = None, target: str = ""
    ) -> None:
        if self[who].fighting or condition not in s.COUNTED:
            obvious = condition is s.ATTACKED or condition is s.DEFENDED
            self._add(Impose(who, condition.but(value=value, target=target), obvious))

    def lift(self, who: str, *conditions: Condition) -> None:
        # The other end of a hold may be someone whom this exchange cannot see.
        had = self[who].conditions if who in self._figures else conditions
        names = [each.name for each in had]
        for each in conditions:
            if each.name in names:
                self._add(Lift(who, each.name))

    def follow_up(self, who: str, against: str) -> None:
        self.effects.append(Start(who, "follow_up", {"subject": against}, ask=True))

    def take_hold(self, holder: str, held: str, location: str) -> None:
        self.let_go(holder)
        self.break_free(held)
        self.impose(holder, s.HOLDING, target=held)
        self.impose(holder, s.GRIP, LOCATIONS.index(location), held)
        self.impose(held, s.HELD, target=holder)

    def let_go(self, holder: str) -> None:
        if held := s.partner(self[holder], s.HOLDING):
            self._part(holder, held)

    def break_free(self, held: str) -> None:
        if holder := s.partner(self[held], s.HELD):
            self._part(holder, held)

    def throw(self, key: str, who: str, dice: Dice, why: str, *, told: bool = True) -> Steps[int]:
        faces = yield from roll(Roll(key, who, dice, why))
        about = () if told else (who,)
        yield lambda: [Line(why, "", show(faces, dice.sides, bool), faces.typed, about=about)]
        return sum(faces.values)

    def random_location(self, who: str) -> Steps[str]:
        digit = yield from self.throw("location", who, Dice(1, 10), "for the location")
        return LOCATIONS[digit % 10]

    def knock_out(self, who: str, dice: Dice, roller: str) -> Steps[None]:
        minutes = yield from self.throw("minutes", roller, dice, "for the minutes out cold")
        yield Line(f"{self[who].name} is out for {counted(minutes, 'minute')}.")
        self.impose(who, s.OUT, max(minutes, self[who].value_of(s.OUT.name)))
        self.collapse(who)

    def collapse(self, who: str) -> None:
        self.let_go(who)
        self.impose(who, s.PRONE)

    def _part(self, holder: str, held: str) -> None:
        self.lift(holder, s.HOLDING, s.GRIP)
        self.lift(held, s.HELD, s.HELD_FAST)

    def _add(self, effect: Impose | Lift) -> None:
        self.effects.append(effect)
        if effect.who in self._figures:
            self._note(effect)

    def _note(self, effect: Impose | Lift) -> None:
        name = effect.condition.name if isinstance(effect, Impose) else effect.condition
        conditions = [each for each in self[effect.who].conditions if each.name != name]
        if isinstance(effect, Impose):
            conditions.append(effect.condition)
        self._figures[effect.who] = self[effect.who].but(conditions=tuple(conditions))
