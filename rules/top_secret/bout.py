"""One exchange in close combat: its fighters as they change, and what it has done so far."""

from rules.actions import Situation
from rules.dice import Dice
from rules.effects import Effect, Impose, Lift, Start
from rules.figures import Condition, Figure
from rules.procedure import Roll, Steps, look, roll
from rules.top_secret import states as s
from rules.top_secret.body import LOCATIONS
from rules.top_secret.checks import Result
from rules.top_secret.house import HouseRules
from rules.top_secret.results import Upshot, results
from rules.words import counted
from rules.working import Die, Line, Telling, show

GameSituation = Situation[HouseRules]

# What a follow-up check is made against.
CHOKE, LANDING, SURPRISE = "choke", "landing", "surprise"


class Bout:
    """Figures are passed by key, so that each step sees what the steps before it did."""

    def __init__(self, situation: GameSituation) -> None:
        self.situation, self.house = situation, situation.house
        self.actor = situation.actor.key
        self.effects: list[Effect] = []
        self._upshots: list[Upshot] = []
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

    def tell(self, text: str, *, harm: bool = False, about: str = "") -> None:
        self._upshots.append(Upshot(text, harm, about))

    def result(self, deed: str, check: Result | None = None) -> Telling:
        return lambda: results(deed, self._upshots, check)

    def slow(self, who: str) -> None:
        self.impose(who, s.SLOW)
        self.tell("Slow next turn" if who == self.actor else f"{self[who].name} is slowed")

    def use_up_turn(self) -> None:
        self.impose(self.actor, s.IDLE)
        if self[self.actor].fighting:
            self.tell("Turn used up")

    def follow_up(self, who: str, against: str) -> None:
        if not self[who].out_of_action:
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
        yield lambda: [
            Line(f"rolled {why}", "", show(faces, dice.sides, bool), faces.typed, about=about)
        ]
        return sum(faces.values)

    def digits(self, key: str, who: str, sides: int, why: str) -> Steps[int]:
        """A d10 or a d100 whose top face is read as zero."""
        faces = yield from roll(Roll(key, who, Dice(1, sides), why))
        number = faces.values[0] % sides
        yield lambda: [Line(f"rolled {why}", "", (Die(number, sides),), faces.typed)]
        return number

    def random_location(self, who: str) -> Steps[str]:
        return LOCATIONS[(yield from self.digits("location", who, 10, "for the location"))]

    def knock_out(self, who: str, dice: Dice, roller: str) -> Steps[None]:
        minutes = yield from self.throw("minutes", roller, dice, "for minutes unconscious")
        self.tell(f"Out for {counted(minutes, 'minute')}", harm=True)
        self.impose(who, s.OUT, max(minutes, self[who].value_of(s.OUT.name)))
        self.pass_out(who)

    def pass_out(self, who: str) -> None:
        self.break_free(who)
        self.collapse(who)
        self._figures[who] = self[who].but(unconscious=True)

    def collapse(self, who: str) -> None:
        self.let_go(who)
        if Impose(who, s.PRONE) not in self.effects:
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
