"""Changing a briefing, and as few of its facts as will let the rest still agree."""

from collections.abc import Mapping
from typing import Any

from missions.writer import write_briefing
from missions.writer.briefing import Briefing, Circumstances, Fact
from rules.refusal import Refusal

Values = Mapping[str, Any]  # of facts, by name
TRIES = 20  # seeds, in search of a value other than the present one


def rerolling(
    fact: Fact, seed: int, circumstances: Circumstances, locked: Values, present: Values
) -> Briefing:
    """A briefing in which this fact is new. It suits all the others or, failing that, the locks."""
    others = {name: value for name, value in present.items() if name != fact.name}
    for kept in (others, locked):
        for step in range(TRIES):
            found = _attempt(seed + step, circumstances, kept)
            if found and found[fact.name] != fact.value and locked.items() <= found.items():
                fixed = found if kept is others else {**locked, fact.name: found[fact.name]}
                return keeping(seed, circumstances, fixed, present)
    raise Refusal(f"Nothing else fits “{fact.label}”, given the locks and the campaign so far.")


def keeping(seed: int, circumstances: Circumstances, fixed: Values, wanted: Values) -> Briefing:
    """A briefing with every fixed fact, and each wanted one that fits."""

    def fit(kept: Values) -> bool:
        return kept.items() <= _attempt(seed, circumstances, kept).items()

    kept = {**wanted, **fixed}
    if not fit(kept):
        kept = dict(fixed)
        for name, value in wanted.items():
            if fit({name: value} | kept):
                kept.setdefault(name, value)
    return write_briefing(seed, circumstances, kept)


def _attempt(seed: int, circumstances: Circumstances, kept: Values) -> Values:
    try:
        return {fact.name: fact.value for fact in write_briefing(seed, circumstances, kept).facts}
    except Refusal:
        return {}
