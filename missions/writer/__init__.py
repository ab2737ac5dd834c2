"""Writes a whole mission from a seed: facts that agree are chosen first, then put into words."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from missions.writer.choosing import Chooser
from missions.writer.circumstances import Circumstances
from missions.writer.drafts import Draft, compose
from missions.writer.facts import LABELS
from missions.writer.tone import load_tone
from rules.refusal import Refusal

Values = Mapping[str, Any]  # of facts, by name
NONE: Values = MappingProxyType({})
TRIES = 12  # seeds, in search of a value other than the present one


def write_mission(
    seed: int, circumstances: Circumstances, locked: Values = NONE, wanted: Values = NONE
) -> Draft:
    """Every `locked` fact holds, or it refuses. Each `wanted` one stays if it still fits."""
    tone = load_tone(circumstances.tone)
    return compose(Chooser(tone, seed, circumstances, locked, wanted).choose(), tone, circumstances)


def reroll(
    name: str, seed: int, circumstances: Circumstances, locked: Values, present: Values
) -> Draft:
    """One fact is new. It suits all the others or, failing that, they give way to it."""
    tone = load_tone(circumstances.tone)
    others = {each: value for each, value in present.items() if each != name}
    remembering = replace(circumstances, offered=(present, *circumstances.offered))
    for wanted in (others, NONE):
        for step in range(TRIES):
            found = Chooser(tone, seed + step, remembering, locked, wanted).choose().values()
            if name in found and found[name] != present.get(name):
                return write_mission(seed, remembering, {**locked, name: found[name]}, others)
    label = LABELS.get(name, name)
    raise Refusal(f"Nothing else fits “{label}”, given the locks and the campaign so far.")
