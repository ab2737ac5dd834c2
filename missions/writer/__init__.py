"""Writes a briefing from a seed: facts that agree are chosen first, then put into words."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from missions.writer.briefing import Briefing, Fact
from missions.writer.choosing import choose_facts
from missions.writer.circumstances import Circumstances, Member, Past
from missions.writer.prose import write_prose
from missions.writer.tone import TONES, load_tone, subjects

__all__ = [
    "TONES",
    "Briefing",
    "Circumstances",
    "Fact",
    "Member",
    "Past",
    "subjects",
    "write_briefing",
]


def write_briefing(
    seed: int, circumstances: Circumstances, kept: Mapping[str, Any] = MappingProxyType({})
) -> Briefing:
    """`kept` holds the values of locked facts, by name. The rest are chosen to agree with them.

    Keeping all but one rerolls that one, and with it whatever cannot outlive it: a new
    mission type needs a new objective.
    """
    tone = load_tone(circumstances.tone)
    return write_prose(choose_facts(tone, seed, circumstances, kept), tone, circumstances)
