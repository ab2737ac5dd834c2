"""Writes a briefing from a seed: facts that agree are chosen first, then put into words."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from missions.writer.briefing import Briefing, Circumstances
from missions.writer.choosing import Chooser
from missions.writer.prose import write_prose
from missions.writer.tone import load_tone


def write_briefing(
    seed: int, circumstances: Circumstances, kept: Mapping[str, Any] = MappingProxyType({})
) -> Briefing:
    """`kept` holds the values of locked facts, by name. The rest are chosen to agree with them.

    Keeping all but one rerolls that one, and with it whatever cannot outlive it: a new
    mission type needs a new objective.
    """
    tone = load_tone(circumstances.tone)
    return write_prose(Chooser(tone, seed, circumstances, kept).choose(), tone, circumstances)
