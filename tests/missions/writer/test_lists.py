"""Rules for the rows themselves, which hold whether or not a seed comes upon them."""

import re

import pytest

from missions.writer import write_mission
from missions.writer.circumstances import BlownCover
from missions.writer.frames import Frame
from missions.writer.rows import Obstacle, Row
from missions.writer.shapes import SHAPES, STAGES
from missions.writer.tone import TONES, load_talents, load_tone, subjects
from rules.house import Table
from tests.missions.writer.drafts import everything, past, usual
from tests.missions.writer.test_missions import SLIPS

each_tone = pytest.mark.parametrize("tone", TONES)
TOUCHY = re.compile(
    r"(?i)\bchild|\bdogs?\b|\bcats?\b|shark|poison|brainwash|kidnap|assassin|murder|\bclone|blackmail"
)


def rows(table):
    if isinstance(table, Row):
        yield table
    if isinstance(table, tuple):
        for part in table:
            yield from rows(part)
    elif isinstance(table, dict | Table):
        yield from rows(tuple(dict(table).values()))


@each_tone
def test_the_lists_use_known_tags_talents_and_marks(tone):
    lists = load_tone(tone)
    assert {tag for row in rows(lists) for tag in row.tags} <= subjects().keys()
    assert {mark for row in rows(lists) for mark in row.only} <= {
        *SHAPES,
        "ours",
        "theirs",
        *lists.sites,
    }
    talents = {talent for row in rows(lists) if isinstance(row, Obstacle) for talent in row.ways}
    assert talents == load_talents().keys()
    assert {own.shape for own in lists.mission_types} == SHAPES.keys()


@each_tone
def test_every_type_has_a_choice_of_everything_at_each_of_its_sites(tone):
    lists = load_tone(tone)
    for own in lists.mission_types:
        assert (
            bool(own.traitor) == (len(own.suspects) == 3) == (SHAPES[own.shape].secret == "culprit")
        )
        assert ("subject" in own.parts) == bool(own.subjects)
        for kind in own.site_kinds or lists.sites:
            frame = Frame(lists, own, kind)
            for name in ("opening", "middle", "site", "finale", "obstacles", "handout", *STAGES):
                deck = frame.deck(name)
                assert len({row.key for row in deck}) == len(deck) >= 2, (own.text, kind, name)
            assert own.traitor or len(frame.secrets) >= 3, (own.text, kind)


@each_tone
def test_a_line_about_one_person_has_no_pronoun_of_its_own(tone):
    lists, fixed = load_tone(tone), re.compile(r"(?i)(?<![.\w])(?:he|she|him|her|his)\b")
    lines = [
        row.text
        for deck in (lists.voice.motives, lists.voice.weaknesses, lists.tells)
        for row in deck
    ]
    lines += [trace.text for tell in lists.tells for trace in tell.traces]
    assert not [line for line in lines if fixed.search(line)]


@pytest.mark.slow
@each_tone
def test_every_way_of_using_the_past_reads_well(tone):
    first = write_mission(0, usual(tone))
    circumstances = usual(
        tone,
        past=(past(first, villain_escaped=True, unfinished=True, contact_known=True),),
        threads=("Who paid Karl?",),
        covers=(BlownCover("Vera", "Sister Agathe", known=True),),
        hunters=("Delta Freight",),
    )
    heard, lists = set(), load_tone(tone)
    for seed in range(300):
        draft = write_mission(seed, circumstances)
        heard.add(draft.values["wording"].get("echo"))
        slip = SLIPS.search(said := everything(draft))
        assert not slip, said[max(0, slip.start() - 60) : slip.end() + 60]
    assert lists.past.keys() == {"villain", "objective", "contact", "thread", "hunter", "cover"}
    assert heard >= {row.key for deck in lists.past.values() for row in deck}


@pytest.mark.slow
@each_tone
def test_struck_subjects_stay_out(tone):
    struck = frozenset(subjects()) - {"theft", "moon"}
    for seed in range(200):
        said = everything(write_mission(seed, usual(tone, struck=struck)))
        found = TOUCHY.search(said)
        assert not found, said[max(0, found.start() - 80) : found.end() + 40]
