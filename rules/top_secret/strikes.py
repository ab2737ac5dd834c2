"""The outcomes of a plain attack, and of the seven techniques whose check is the attack roll."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.effects import Load, Pass
from rules.figures import Gear
from rules.procedure import Decision, Option, Steps, decide
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret.body import BRUISE, LOCATIONS, WOUND, spoken
from rules.top_secret.bout import CHOKE, LANDING, Bout
from rules.top_secret.checks import D100, QUARTER, Check
from rules.top_secret.gear import set_dropped, to_hand, weapon_of
from rules.top_secret.grades import Grade
from rules.top_secret.harm import hurt
from rules.top_secret.inputs import FightInputs
from rules.top_secret.sheet import Sheet, part
from rules.top_secret.turn import senseless
from rules.working import Line

VITAL_POINTS = 2
D8 = Dice(1, 8)


@dataclass
class Strike:
    bout: Bout
    inputs: FightInputs
    technique: t.Technique | None
    gear: Gear
    check: Check
    grade: Grade
    roll: int | None
    aimed: str  # the location, where the attacker chooses it

    def __post_init__(self) -> None:
        self.actor, self.foe = self.bout.actor, self.inputs.target
        self.lucky = self.grade == Grade.LUCKY_BREAK

    def use_up(self) -> None:
        """What making the attack costs, whatever comes of it."""
        bout, actor = self.bout, self.actor
        made = bout[actor].value_of(s.FLURRY.name) + 1
        bout.lift(actor, s.KEEN, s.AMBUSH, s.POISED, s.RIPOSTE, s.FLYING, s.FLURRY, s.EASY_ATTACK)
        bout.impose(actor, s.ATTACKED)
        if self.gear.ammo and not self.inputs.fired:
            bout.effects.append(Load(self.gear.key, -1))
        if self.technique != t.MULTIPLE_ATTACKS or self.grade == Grade.BAD_BREAK:
            return
        if made < Sheet(bout[actor].ratings, bout.house).style(t.MULTIPLE_LEVEL).level:
            bout.impose(actor, s.FLURRY, made)
            if self.lucky:
                bout.impose(actor, s.EASY_ATTACK)

    def miss(self) -> Steps[None]:
        if self.technique == t.DROP:
            self.bout.impose(self.foe, s.WARY)
            self.bout.impose(self.actor, s.IDLE)
        if self.grade != Grade.BAD_BREAK:
            return
        if self.technique in (t.DROP, t.KNOCK_DOWN, t.STUN, t.VITAL_AREAS):
            self.bout.impose(self.actor, s.SLOW)
        elif self.technique == t.THROW:
            self.bout.let_go(self.actor)
        elif self.technique == t.HOLD:
            yield from self._reversal()

    def land(self) -> Steps[None]:
        match self.technique:
            case t.DROP:
                yield from self._drop()
            case t.HOLD:
                yield from self._hold()
            case t.KNOCK_DOWN:
                yield from self._knock_down()
            case t.STUN:
                yield from self._stun()
            case t.THROW:
                yield from self._throw()
            case t.VITAL_AREAS:
                yield from self._vital_areas()
            case _:
                yield from self._blow()

    def send_flying(self, why: str) -> Steps[None]:
        feet = yield from self.bout.throw(f"feet {why}", self.actor, D8, f"for the feet {why}")
        self.bout.break_free(self.foe)
        self.bout.impose(self.foe, s.MOVED, feet)

    def _blow(self) -> Steps[None]:
        location = yield from self._location()
        if weapon := weapon_of(self.gear):
            die, kind = Dice(1, weapon.die), WOUND
            points = yield from self.bout.throw("damage", self.actor, die, "for wounds", told=False)
        else:
            points, kind = max(1, (yield from self._digits()) // 10), BRUISE
        yield from hurt(self.bout, self.foe, location, points, kind, self.actor)

    def _knock_down(self) -> Steps[None]:
        self.bout.impose(self.foe, s.PRONE)
        if self.lucky:
            self.bout.impose(self.foe, s.LOST_ACTION)
        yield from self._blow()

    def _drop(self) -> Steps[None]:
        bout, foe = self.bout, self.bout[self.foe]
        hands = 2 if (yield from self._digits()) <= part(self.check.rating.score, QUARTER) else 1
        yield Line(f"{foe.name} lets go with {'both hands' if hands == 2 else 'one hand'}.")
        items = to_hand(foe)[:hands]
        question = f"Take what {foe.name} dropped?"
        if items and self.lucky and (yield from self._ask(self.actor, question, "Take it")):
            bout.effects.append(Pass(items.pop(0).key, self.actor))
        bout.effects += [set_dropped(each, down=True) for each in items]

    def _hold(self) -> Steps[None]:
        location = yield from self._location()
        self.bout.take_hold(self.actor, self.foe, location)
        if self.lucky:
            self.bout.impose(self.foe, s.HELD_FAST, target=self.actor)
            self.bout.follow_up(self.foe, CHOKE)
        yield from squeeze(self.bout, self.foe, location, self.inputs.harm)

    def _reversal(self) -> Steps[None]:
        bout = self.bout
        if senseless(bout[self.foe]):
            return
        question = f"Reverse the hold on {bout[self.actor].name}?"
        if (yield from self._ask(self.foe, question, "Reverse it")):
            location = yield from bout.random_location(self.foe)
            yield Line(f"{bout[self.foe].name} takes a hold on the {spoken(location)}.")
            bout.take_hold(self.foe, self.actor, location)

    def _stun(self) -> Steps[None]:
        if self.lucky or self.inputs.knock_out:
            yield from self.bout.knock_out(self.foe, Dice(2, 10) if self.lucky else D8, self.actor)
        else:
            self.bout.impose(self.foe, s.STUNNED)

    def _throw(self) -> Steps[None]:
        bout = self.bout
        yield from self.send_flying("thrown")
        bout.let_go(self.actor)
        bout.collapse(self.foe)
        if self.lucky:
            bout.follow_up(self.foe, LANDING)
        if self.inputs.hard:
            points = yield from bout.throw("damage", self.actor, Dice(1), "for bruises")
            location = yield from bout.random_location(self.actor)
            yield from hurt(bout, self.foe, location, points, BRUISE, self.actor)

    def _vital_areas(self) -> Steps[None]:
        if self.lucky:
            self.bout.impose(self.foe, s.SLOW)
        yield from hurt(self.bout, self.foe, self.aimed, VITAL_POINTS, self.inputs.harm, self.actor)

    def _digits(self) -> Steps[int]:
        """A miss that is ruled a hit has no digits of its own."""
        if self.roll is None:
            self.roll = yield from self.bout.throw("digits", self.actor, D100, "for the digits")
        return self.roll % 100

    def _location(self) -> Steps[str]:
        if self.aimed:
            return self.aimed
        digit, level = (yield from self._digits()) % 10, self.check.rating.level
        reach = LOCATIONS[max(0, digit - level) : digit + level + 1]
        rolled = location = LOCATIONS[digit]
        if self.inputs.bump == "head":
            location = reach[0]
        elif self.inputs.bump == "ask" and level:
            options = tuple(
                Option(each, spoken(each).capitalize(), "As rolled" if each == rolled else "")
                for each in reach
            )
            where = Decision("bump", self.actor, "Where does it land?", options)
            location = (yield from decide(where)).option
        if location != rolled:
            yield Line(f"Bumped from the {spoken(rolled)} to the {spoken(location)}.")
        return location

    def _ask(self, who: str, question: str, yes: str) -> Steps[bool]:
        options = (Option("yes", yes), Option("no", "Leave it"))
        return (yield from decide(Decision("chance", who, question, options))).option == "yes"


def squeeze(bout: Bout, foe: str, location: str, kind: str) -> Steps[None]:
    points = 1
    if kind == BRUISE:
        points = yield from bout.throw("damage", bout.actor, Dice(1, 4), "for bruises")
    yield from hurt(bout, foe, location, points, kind, bout.actor)
