"""Puts a mission's facts into words."""

import re
from dataclasses import dataclass

from missions.briefings.writer.dealer import Dealer
from missions.briefings.writer.facts import Facts
from missions.briefings.writer.tone import Tone

SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] ))\w")


@dataclass(frozen=True)
class Briefing:
    title: str
    place: str
    deadline: str
    drop: str  # where the leader collects the Tape
    tape: str  # paragraphs separated by blank lines, to be read aloud
    objective: str
    setback: str  # for the GM alone


def write_prose(facts: Facts, tone: Tone, seed: int, *, title: str, leader: str) -> Briefing:
    mission_type, voice = facts.mission_type, tone.voice
    dealer = Dealer(seed)
    type_dealer = dealer.once_in(len(tone.mission_types))
    greeting = _greet(dealer.deal(voice.greetings), leader)
    paragraphs = (
        f"{greeting} {_fill(facts, type_dealer.deal(mission_type.situations))}",
        _fill(facts, type_dealer.deal(mission_type.orders), facts.weakness),
        _fill(facts, dealer.deal(voice.introductions), facts.favour, facts.constraint),
        _fill(facts, dealer.deal(voice.sign_offs)),
    )
    return Briefing(
        title=title,
        place=_fill(facts, "{site}, {where}"),
        deadline=facts.deadline,
        drop=facts.drop,
        tape="\n\n".join(paragraphs),
        objective=_fill(facts, type_dealer.deal(mission_type.objectives)),
        setback=_fill(facts, facts.setback),
    )


def _greet(greeting: str, leader: str) -> str:
    # The name is a user's text: it is kept out of _fill, and on one line.
    name = " ".join(leader.split())
    words = f"{greeting}, {name}" if name else greeting
    return words if words.endswith((".", "!", "?")) else f"{words}."


def _fill(facts: Facts, *phrasings: str) -> str:
    # An absent fact is left out, so that asking for it fails instead of printing "None".
    slots = {name: fact for name, fact in vars(facts).items() if fact is not None}
    text = " ".join(phrasings).format_map(slots)
    return SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
