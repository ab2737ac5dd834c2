"""How a roll that passes or fails ends: its verdict, and the offers to reverse it."""

from rules.actions import Situation
from rules.effects import Effect
from rules.house import House
from rules.mission_points import INSIGHT, instead_of_failing
from rules.procedure import Offer, Outcome

Effects = tuple[Effect, ...]


def conclude(
    situation: Situation[House],
    passed: bool,
    pool: str = INSIGHT,
    costs: Effects = (),
    *,
    won: Effects = (),
    lost: Effects = (),
    verdicts: tuple[str, str] = ("Success", "Failed"),
) -> Outcome:
    """`pool` is the Mission Point that suits the roll. `costs` stand whichever way it goes."""
    success, failure = verdicts
    undoes = bool(won if passed else lost)
    reversal = (costs if undoes else ()) + (lost if passed else won)
    label, ruling = ("Make it a failure", failure) if passed else ("Make it a success", success)
    overrule = Offer(label, ruling, reversal, gm_only=True, undoes=undoes, passed=not passed)
    if passed:
        return Outcome(success, costs + won, (overrule,), passed=True)
    # Only a GM can take back what a roll did, so no point buys off a failure that cost something.
    spends = () if undoes else instead_of_failing(situation, pool, success, won)
    return Outcome(failure, costs + lost, (*spends, overrule), passed=False)


def hit(situation: Situation[House], costs: Effects, harm: Effects) -> Outcome:
    if situation.final:
        return Outcome("Hit", costs + harm, passed=True)
    overrule = Offer("Make it a miss", "Missed", costs, gm_only=True, undoes=True, passed=False)
    return Outcome("Hit", costs + harm, (overrule,), passed=True)


def miss(situation: Situation[House], pool: str, costs: Effects, landing: Effects) -> Outcome:
    """`landing` is what deals the blow after all."""
    if situation.final:
        return Outcome("Missed", costs, passed=False)
    spends = instead_of_failing(situation, pool, "Hit", landing)
    return Outcome("Missed", costs, (*spends, make_it_a_hit(landing)), passed=False)


def make_it_a_hit(landing: Effects) -> Offer:
    return Offer("Make it a hit", "Hit", landing, gm_only=True, passed=True)
