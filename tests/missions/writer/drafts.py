"""Missions for the writer's tests, and what they look at in each."""

import os
from functools import cache

from missions.writer import write_mission
from missions.writer.circumstances import Circumstances, Member, Past

SEEDS = range(int(os.environ.get("BACKCHANNEL_TEST_SEEDS", "1000")))
TEAM = (
    Member("Vera", ("Persuasion", "CHA")),
    Member("Miles", ("Former stunt driver",)),
    Member("Ada", ("  ÉLECTRONICS ",)),
    Member("Kit", ("PER",)),
    Member("Noor"),
)
BRIEFING = ("title", "place", "deadline", "drop", "tape", "objective")


def usual(tone, **more):
    return Circumstances(tone, leader="Vera", team=TEAM, rolls=("Persuasion", "Stealth"), **more)


@cache
def thousand(tone):
    return [write_mission(seed, usual(tone)) for seed in SEEDS]


def in_a_row(tone, number, first=0, **more):
    """As a campaign gets them, each knowing those before it."""
    drafts = []
    for seed in range(first, first + number):
        drafts.append(write_mission(seed, usual(tone, past=tuple(map(past, drafts[::-1])), **more)))
    return drafts


def past(draft, **outcome):
    return Past(draft.outline.title, draft.values, draft.outline.objective, **outcome)


def texts(draft):
    return {fact.name: fact.text for fact in draft.facts}


def briefing(draft):
    return "\n".join(getattr(draft.outline, passage) for passage in BRIEFING)


def for_players(draft):
    """The briefing, and all that is read aloud, handed over or sprung on them."""
    outline = draft.outline
    said = [each.read_aloud for each in outline.scenes] + [e.text for e in outline.all_clues]
    return "\n".join((briefing(draft), outline.setback, *said))


def for_the_gm(draft):
    outline = draft.outline
    said = [outline.truth, outline.notes, outline.cast]
    said += [each for clock in outline.clocks for each in (clock.name, clock.note)]
    for scene in outline.scenes:
        said += [scene.name, scene.place, scene.notes, *scene.fights]
        said += [each for row in scene.obstacles for each in (row.text, *row.ways)]
        said += [pin.label for picture in scene.pictures for pin in picture.pins]
    return "\n".join(said)


def everything(draft):
    return f"{for_players(draft)}\n{for_the_gm(draft)}"


def share_of_repeats(things):
    return 1 - len(set(things)) / len(things)


def clues_of(drafts):
    return [each for draft in drafts for laid in draft.clues.values() for each in laid]
