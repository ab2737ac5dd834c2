import re
from dataclasses import astuple, replace
from itertools import product

import pytest

from missions.briefings.writer import write_briefing
from missions.briefings.writer.facts import choose_facts
from missions.briefings.writer.prose import write_prose
from missions.briefings.writer.tone import load_tone

TONE = load_tone("caper")
each_type = pytest.mark.parametrize(
    "mission_type", TONE.mission_types.values(), ids=TONE.mission_types.keys()
)


@pytest.fixture(scope="module")
def missions():
    """Briefings, each with the facts that it was written from."""
    chosen = [choose_facts(TONE, seed) for seed in range(1500)]
    return [
        (facts, write_prose(facts, TONE, seed, title="Tin Heron", leader=""))
        for seed, facts in enumerate(chosen)
    ]


def sentences(text):
    return re.split(r"(?<=[.?!])\s+", text)


def cast(facts):
    return [person for person in (facts.villain, facts.contact, facts.subject) if person]


def test_the_same_arguments_give_the_same_briefing():
    assert write_briefing(7, leader="Vera") == write_briefing(7, leader="Vera")
    assert write_briefing(7) != write_briefing(-7)


def test_twenty_in_a_row_differ():
    briefings = [write_briefing(seed) for seed in range(20)]
    paragraphs = [text for briefing in briefings for text in briefing.tape.split("\n\n")[:3]]
    assert len(set(paragraphs)) == 60
    assert len({briefing.place for briefing in briefings}) >= 14
    assert len({briefing.setback for briefing in briefings}) == 20
    assert len({word for briefing in briefings for word in briefing.title.split()}) == 40


def test_every_mission_type_comes_up_before_any_returns():
    dealt = [choose_facts(TONE, seed).mission_type for seed in range(len(TONE.mission_types))]
    assert set(dealt) == set(TONE.mission_types.values())


@pytest.mark.parametrize(
    ("leader", "ending"),
    [
        ("", "."),
        ("  ", "."),
        ("Miles Harrow", ", Miles Harrow."),
        ("Sam Ash Jr.", ", Sam Ash Jr."),
        ("j. de Wit", ", j. de Wit."),
        ("Vera\n\nLund", ", Vera Lund."),
        ("{setback} {", ", {setback} {."),
    ],
)
def test_the_leader_is_greeted_as_typed(leader, ending):
    greetings = tuple(f"{greeting}{ending} " for greeting in TONE.voice.greetings)
    assert write_briefing(1, leader=leader).tape.startswith(greetings)


def test_a_used_title_is_replaced_and_nothing_else_is():
    first = write_briefing(3)
    second = write_briefing(3, avoid=[f" {first.title.upper()} "])
    assert second.title != first.title
    assert replace(second, title=first.title) == first


def test_titles_outlast_the_word_lists():
    used = {" ".join(words) for words in product(TONE.voice.title_starts, TONE.voice.title_ends)}
    for _ in range(3):
        title = write_briefing(3, avoid=used).title
        assert title not in used
        used.add(title)


def test_fields_keep_their_shape(missions):
    for _, briefing in missions:
        for line in (briefing.place, briefing.deadline, briefing.drop):
            assert re.fullmatch(r"[A-Z].{5,119}", line)
        assert len(briefing.tape.split("\n\n")) == 4
        assert len(briefing.tape.split()) <= 165
        assert len(sentences(briefing.objective)) in (1, 2)
        assert len(sentences(briefing.setback)) in (2, 3)


def test_the_prose_is_clean(missions):
    slips = re.compile(
        r"[{}]|None|  | [,.]|\.\.|[.?!]\s+[a-z]"
        r"|\b[Aa] [aeio]|\b[Aa]n [^aeiouh]|\b(?i:a|an|the) (?:a|an|the)\b"
    )
    for _, briefing in missions:
        for text in astuple(briefing):
            assert not slips.search(text), text


def test_the_tape_states_the_facts(missions):
    for facts, briefing in missions:
        stated = [facts.organisation, f"{facts.site} {facts.where}", briefing.deadline]
        stated += [person.full for person in cast(facts)]
        for fact in filter(None, [*stated, facts.stake]):
            assert fact.lower() in briefing.tape.lower()


def test_people_are_introduced_before_their_surnames_are_used(missions):
    for facts, briefing in missions:
        for person in cast(facts):
            assert person.surname not in briefing.tape.partition(person.full)[0]


def test_names_suit_the_city_and_cannot_be_confused(missions):
    for facts, _ in missions:
        (city,) = (city for city in TONE.world.cities if facts.site in city.sites.values())
        names = TONE.world.names[city.language]
        assert facts.where.endswith(city.name)
        assert facts.haven != city.name
        assert len({person.surname[0] for person in cast(facts)}) == len(cast(facts))
        for local in filter(None, (facts.contact, facts.subject)):
            assert local.given_name in {"he": names.men, "she": names.women}[local.he]
            assert local.surname not in (
                names.feminine if local.he == "she" else names.feminine.values()
            )


def test_pronouns_follow_the_cast(missions):
    wrong = {"he": r"(?i)\b(she|her|herself)\b", "she": r"(?i)\b(he|him|his|himself)\b"}
    alike = [pair for pair in missions if len({person.he for person in cast(pair[0])}) == 1]
    assert len(alike) > 300
    for facts, briefing in alike:
        assert not re.search(wrong[facts.villain.he], f"{briefing.tape} {briefing.objective}")


def test_the_setback_touches_no_public_field(missions):
    for facts, _ in missions:
        one, other = (
            write_prose(version, TONE, 0, title="Tin Heron", leader="")
            for version in (facts, replace(facts, setback="It rains."))
        )
        assert replace(one, setback="It rains.") == other


@each_type
def test_objectives_and_setbacks_belong_to_the_mission_type(missions, mission_type):
    written = [pair for pair in missions if pair[0].mission_type is mission_type]
    assert {facts.setback for facts, _ in written} == set(mission_type.setbacks)
    patterns = [re.sub(r"\{.*?\}", ".+", phrasing) for phrasing in mission_type.objectives]
    for _, briefing in written:
        assert any(re.fullmatch(pattern, briefing.objective) for pattern in patterns)


@each_type
def test_every_mission_type_can_be_set_in_every_city(mission_type):
    assert set(mission_type.site_kinds) <= TONE.world.site_kinds.keys()
    for city in TONE.world.cities:
        assert city.sites.keys() & set(mission_type.site_kinds), city.name


@each_type
def test_setbacks_are_tied_to_the_facts(mission_type):
    assert [setback for setback in mission_type.setbacks if "{" not in setback] == []
