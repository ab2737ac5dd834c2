"""Writes a briefing from a seed: facts that agree are chosen first, then put into words."""

from collections.abc import Collection

from missions.briefings.writer.facts import choose_facts
from missions.briefings.writer.prose import Briefing, write_prose
from missions.briefings.writer.titles import choose_title
from missions.briefings.writer.tone import load_tone

__all__ = ["Briefing", "write_briefing"]


def write_briefing(seed: int, *, leader: str = "", avoid: Collection[str] = ()) -> Briefing:
    """Greet `leader` with a mission whose title is none of those in `avoid`.

    Any seed will do, but consecutive seeds repeat themselves least.
    """
    tone = load_tone("caper")
    title = choose_title(tone.voice, seed, avoid)
    return write_prose(choose_facts(tone, seed), tone, seed, title=title, leader=leader)
