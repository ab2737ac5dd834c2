"""An attack, plain or by a technique: the roll, the defence and what lands."""

from rules.actions import Action, Field, Flag, Form, Pick, Preview
from rules.effects import Effect, Start
from rules.fate import require_in_play
from rules.figures import Figure, Gear
from rules.procedure import Offer, Outcome, Procedure
from rules.refusal import Refusal
from rules.targets import other_in_play, target_field
from rules.top_secret import body, turn
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret.bout import Bout, GameSituation
from rules.top_secret.checks import Check, attack_check, make
from rules.top_secret.defence import PLAIN, Defence, defend
from rules.top_secret.gear import BARE_HANDS, to_hand, weapon_of, wielded
from rules.top_secret.grades import Grade
from rules.top_secret.house import HouseRules
from rules.top_secret.inputs import MODIFIER, FightInputs, luck, replacements, replayed
from rules.top_secret.preparations import take_up
from rules.top_secret.strikes import Strike
from rules.weapons import UNARMED, attack_headline, require_loaded
from rules.working import Headline, Line

SPLIT = "split"  # the way that keeps a defence back
HARM = Pick("harm", "Harm", ((body.BRUISE, "Bruises"), (body.WOUND, "Wounds")), body.BRUISE)
_LOCATION = Pick("location", "Location", body.CHOICES, body.HEAD)
_BUMPS = (("stay", "No"), ("head", "Towards the head"), ("ask", "Ask me"))
_BLOWS = (None, t.KNOCK_DOWN, t.MULTIPLE_ATTACKS)  # those that do normal damage
_STRIKES = {each.key: each for each in t.STRIKES}
_VERDICTS = {Grade.SUCCESS: "Hit", Grade.FAILURE: "Missed"}  # the target's phone is stamped too


class Attack(Action[HouseRules, FightInputs]):
    """Its subject is a weapon, bare hands or a technique."""

    key = "attack"
    repeatable = True
    uses_ammo = True
    inputs = FightInputs

    def form(self, situation: GameSituation, subject: str) -> Form:
        actor = situation.actor
        technique, gear = _means(actor, FightInputs(subject=subject))
        rating = attack_check(actor, situation.house, technique, gear).rating
        fields: list[Field] = [target_field(situation, likely=s.partner(actor, s.HOLDING))]
        if technique and technique in _BLOWS and (weapons := to_hand(actor)):
            choices = tuple((each.key, each.name) for each in (BARE_HANDS, *weapons))
            fields.append(Pick("weapon", "With", choices, UNARMED))
        if _aims(actor, technique):
            fields.append(_LOCATION)
        elif rating.level and technique in (*_BLOWS, t.HOLD):
            label = f"Bump the location by up to {rating.level}"
            fields.append(Pick("bump", label, _BUMPS, "stay"))
        if technique in (t.HOLD, t.VITAL_AREAS):
            fields.append(HARM)
        elif technique == t.STUN:
            fields.append(Flag("knock_out", "Try for a knock-out, at −40"))
        elif technique == t.THROW:
            fields.append(Flag("hard", "Onto something hard", initial=True))
        title, help_ = (technique.name, technique.purpose) if technique else (gear.name, does(gear))
        return Form(title, (*fields, MODIFIER), f"{help_}.", rating=rating.path)

    def preview(self, situation: GameSituation, inputs: FightInputs) -> Preview:
        _require_able(situation, inputs)
        check = _check(situation, inputs, split=False)
        if not turn.uncommitted(situation.actor):
            return check.preview()
        guarded = _check(situation, inputs, split=True).way("Keep a defence back", SPLIT)
        return check.preview(f"Roll {check.rating.name}, with no defence", guarded)

    def run(self, situation: GameSituation, inputs: FightInputs) -> Procedure:
        require_in_play(situation)
        actor, bout = situation.actor, Bout(situation)
        technique, gear = _means(actor, inputs)
        foe = other_in_play(situation, inputs.target)
        notes = () if inputs.ruled else _require_able(situation, inputs)
        aimed = (inputs.location or body.HEAD) if _aims(actor, technique) else ""
        if aimed and aimed not in body.LOCATIONS:
            raise Refusal("Pick the location.", "location")
        split = inputs.way == SPLIT and turn.uncommitted(actor)
        check = _check(situation, inputs, split=split)
        if not inputs.ruled:
            require_loaded(gear)

        if technique:
            yield Headline(f"tries {technique.name} on {foe.name}")
        else:
            yield attack_headline(actor, gear, foe, shot=bool(gear.capacity))
        yield from notes
        rolled = yield from make(actor, check, "to hit", inputs.ruled)
        grade, roll = rolled.grade, inputs.roll if rolled.roll is None else rolled.roll
        take_up(bout, actor.key, technique)
        if split:
            bout.impose(actor.key, s.SPLIT)
        strike = Strike(bout, inputs, technique, gear, check, grade, roll, aimed)
        strike.use_up()
        spent: tuple[Effect, ...] = tuple(bout.effects)

        defence = (yield from defend(bout, gear, inputs)) if grade.passed else Defence()
        if technique and not defence.blocks:
            yield Line(technique.outcome(grade))
        offers: tuple[Offer, ...] = ()
        if not grade.passed:
            yield from strike.miss()
        elif not defence.blocks:
            offers = luck(bout, foe.key, spent)
            yield from strike.land()
            if s.has(actor, s.FLYING):
                yield from strike.knock_back()
        if defence.blocks:
            yield bout.result(f"is blocked by {foe.name}")
        else:
            yield bout.result(strike.deed, rolled)

        if not situation.final:
            kept = inputs.model_copy(update={"roll": roll if grade.passed else None})
            offers += replacements(bout, self.key, kept, grade, _VERDICTS)
            offers += self._other_defences(strike, defence)
        verdict = "Blocked" if defence.blocks else _VERDICTS.get(grade, grade.label)
        passed = grade.passed and not defence.blocks
        return Outcome(verdict, tuple(bout.effects), offers, passed=passed)

    def _other_defences(self, strike: Strike, defence: Defence) -> tuple[Offer, ...]:
        way, grades = defence.way, [each for each in Grade if each != defence.grade]
        if defence.grade is None:  # the GM may still grant a block that the turn had no room for
            way, grades = PLAIN, [Grade.SUCCESS] * strike.grade.passed
        again = replayed(strike.inputs, ruled=strike.grade.value, roll=strike.roll, defence=way)
        return tuple(
            Offer(
                f"Make the defence a {each.label}",
                "Blocked" if each.passed else "Not blocked",
                (Start(strike.actor, self.key, {**again, "defence_ruled": each.value}),),
                gm_only=True,
                undoes=True,
                passed=strike.grade.passed and not each.passed,
            )
            for each in grades
        )


def does(gear: Gear) -> str:
    weapon = weapon_of(gear)
    return f"1d{weapon.die} wounds" if weapon else "Tens digit in bruises"


def _means(actor: Figure, inputs: FightInputs) -> tuple[t.Technique | None, Gear]:
    technique = _STRIKES.get(inputs.subject)
    if technique is None:
        return None, wielded(actor, inputs.subject)
    return technique, wielded(actor, inputs.weapon if technique in _BLOWS else UNARMED)


def _aims(actor: Figure, technique: t.Technique | None) -> bool:
    return technique == t.VITAL_AREAS or (s.has(actor, s.AMBUSH) and technique in (*_BLOWS, t.HOLD))


def _require_able(situation: GameSituation, inputs: FightInputs) -> tuple[Line, ...]:
    actor, house = situation.actor, situation.house
    technique = _STRIKES.get(inputs.subject)
    if technique is None:
        return turn.require(situation, turn.bar_to_attacking(actor))
    bar, held = turn.bar_to_technique(actor, house, technique), s.partner(actor, s.HOLDING)
    if technique == t.THROW and held and inputs.target not in ("", held):
        bar = turn.Bar("can throw only the one who is held")
    return turn.require(situation, bar)


def _check(situation: GameSituation, inputs: FightInputs, *, split: bool) -> Check:
    actor = situation.actor
    technique, gear = _means(actor, inputs)
    # A change of technique after defending turns a carried Attack/Defend into two halves.
    split |= bool(technique) and s.has(actor, s.CARRIED) and s.has(actor, s.DEFENDED)
    check = attack_check(actor, situation.house, technique, gear, split=split)
    if technique == t.STUN and inputs.knock_out:
        check = check.plus(t.KNOCK_OUT - t.STUN.modifier, "for a knock-out")
    return inputs.modified(check)
