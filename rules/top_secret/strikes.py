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
from rules.top_secret.checks import QUARTER, Check
from rules.top_secret.gear import named, set_dropped, to_hand, weapon_of
from rules.top_secret.grades import Grade
from rules.top_secret.harm import hurt
from rules.top_secret.inputs import FightInputs
from rules.top_secret.sheet import Sheet, part
from rules.top_secret.turn import senseless
from rules.working import Line

VITAL_POINTS = 2
D8 = Dice(1, 8)
_Verbs = dict[t.Technique | None, str]
_LANDS: _Verbs = {
    t.DROP: "disarms",
    t.HOLD: "gets a hold on",
    t.KNOCK_DOWN: "knocks down",
    t.STUN: "stuns",
}
_FAILS: _Verbs = {t.DROP: "fails to disarm", t.HOLD: "fails to hold", t.THROW: "fails to throw"}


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
        self.foe_name = self.bout[self.foe].name
        self.deed = ""  # for the log, once it has missed or landed

    def use_up(self) -> None:
        """What making the attack costs, whatever comes of it."""
        bout, actor = self.bout, self.actor
        made = bout[actor].value_of(s.FLURRY.name) + 1
        bout.lift(actor, s.KEEN, s.AMBUSH, s.RIPOSTE, s.FLYING, s.FLURRY, s.EASY_ATTACK)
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
        self.deed = f"{_FAILS.get(self.technique, 'misses')} {self.foe_name}"
        if self.technique == t.DROP:
            self.bout.impose(self.foe, s.WARY)
            self.bout.use_up_turn()
        if self.grade != Grade.BAD_BREAK:
            return
        if self.technique in (t.DROP, t.KNOCK_DOWN, t.STUN, t.VITAL_AREAS):
            self.bout.slow(self.actor)
        elif self.technique == t.MULTIPLE_ATTACKS:
            self.bout.tell("No more attacks")
        elif self.technique == t.THROW:
            self.bout.let_go(self.actor)
            self.bout.tell("Loses the hold")
        elif self.technique == t.HOLD:
            yield from self._reversal()

    def land(self) -> Steps[None]:
        verb = "shoots" if self.gear.capacity else "hits"
        self.deed = f"{_LANDS.get(self.technique, verb)} {self.foe_name}"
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

    def knock_back(self) -> Steps[None]:
        feet = yield from self._send_flying("knocked back")
        self.bout.tell(f"Knocked back {feet} ft")

    def _send_flying(self, how: str) -> Steps[int]:
        feet = yield from self.bout.throw(f"feet {how}", self.actor, D8, f"for feet {how}")
        self.bout.break_free(self.foe)
        self.bout.impose(self.foe, s.moved(how, feet))
        return feet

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
        yield from self._blow()
        if self.lucky and not self.bout[self.foe].out_of_action:
            self.bout.impose(self.foe, s.LOST_ACTION)
            self.bout.tell(s.LOST_ACTION.label)

    def _drop(self) -> Steps[None]:
        bout, foe = self.bout, self.bout[self.foe]
        hands = 2 if (yield from self._digits()) <= part(self.check.rating.score, QUARTER) else 1
        yield Line(f"{foe.name} lets go with {'both hands' if hands == 2 else 'one hand'}.")
        items = sorted(to_hand(foe), key=lambda gear: gear.key in foe.concealed)[:hands]
        if not items:
            self.deed = f"knocks {foe.name}’s hand aside"
            bout.tell("It holds no weapon")
        elif self.lucky and items[0].key not in foe.concealed:
            question = f"Take {foe.name}’s {items[0].name}?"
            if (yield from self._ask(self.actor, question, "Take it")):
                bout.tell(f"Takes {named(foe, items[0])}")
                bout.effects.append(Pass(items.pop(0).key, self.actor))
        if items:
            bout.tell(f"{foe.name} drops {' and '.join(named(foe, each) for each in items)}")
            bout.effects += [set_dropped(each, down=True) for each in items]

    def _hold(self) -> Steps[None]:
        location = yield from self._location()
        self.bout.take_hold(self.actor, self.foe, location)
        if self.lucky:
            self.bout.impose(self.foe, s.HELD_FAST, target=self.actor)
        yield from squeeze(self.bout, self.foe, location, self.inputs.harm)
        if self.lucky:
            self.bout.follow_up(self.foe, CHOKE)

    def _reversal(self) -> Steps[None]:
        bout = self.bout
        if senseless(bout[self.foe]):
            return
        question = f"Reverse the hold on {bout[self.actor].name}?"
        if (yield from self._ask(self.foe, question, "Reverse it")):
            location = yield from bout.random_location(self.foe)
            bout.tell(f"Held in turn, by the {spoken(location)}", harm=True)
            bout.take_hold(self.foe, self.actor, location)

    def _stun(self) -> Steps[None]:
        if self.lucky or self.inputs.knock_out:
            self.deed = f"knocks out {self.foe_name}"
            yield from self.bout.knock_out(self.foe, Dice(2, 10) if self.lucky else D8, self.actor)
        else:
            self.bout.impose(self.foe, s.STUNNED)
            self.bout.tell(s.LOST_ACTION.label, harm=True)

    def _throw(self) -> Steps[None]:
        bout = self.bout
        feet = yield from self._send_flying("thrown")
        self.deed = f"throws {self.foe_name} {feet} feet"
        bout.let_go(self.actor)
        bout.collapse(self.foe)
        if self.inputs.hard:
            points = yield from bout.throw("damage", self.actor, Dice(1), "for bruises")
            location = yield from bout.random_location(self.actor)
            yield from hurt(bout, self.foe, location, points, BRUISE, self.actor)
        else:
            bout.tell("Prone, but unharmed")
        if self.lucky:
            bout.follow_up(self.foe, LANDING)

    def _vital_areas(self) -> Steps[None]:
        yield from hurt(self.bout, self.foe, self.aimed, VITAL_POINTS, self.inputs.harm, self.actor)
        if self.lucky and not self.bout[self.foe].out_of_action:
            self.bout.slow(self.foe)

    def _digits(self) -> Steps[int]:
        """A miss that is ruled a hit has no digits of its own."""
        if self.roll is None:
            self.roll = yield from self.bout.digits("digits", self.actor, 100, "for the blow")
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
