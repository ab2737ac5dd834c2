import json
import re
from dataclasses import replace
from functools import cache

import pytest

from missions.writer import write_briefing
from missions.writer.briefing import Circumstances, Member, Past
from missions.writer.tone import TONES, Row, load_talents, load_tone, subjects
from rules.refusal import Refusal

TEAM = (
    Member("Vera", ("Persuasion", "CHA")),
    Member("Miles", ("Former stunt driver",)),
    Member("Ada", ("  ÉLECTRONICS ",)),
    Member("Kit", ("PER",)),
    Member("Noor"),
)
PUBLIC = ("title", "place", "deadline", "drop", "tape", "objective")
each_tone = pytest.mark.parametrize("tone", TONES)


def values(briefing, without=""):
    stored = {fact.name: fact.value for fact in briefing.facts if fact.name != without}
    return json.loads(json.dumps(stored))


def texts(briefing):
    return {fact.name: fact.text for fact in briefing.facts}


def public(briefing):
    return "\n".join(getattr(briefing, passage) for passage in PUBLIC)


def everything(briefing):
    return "\n".join((public(briefing), briefing.setback, briefing.truth, briefing.obstacles))


def people(briefing):
    stored = {fact.name: fact.value for fact in briefing.facts}
    return list(filter(None, (stored["villain"], stored["contact"], stored["matter"]["subject"])))


def past(briefing, **outcome):
    return Past(briefing.title, values(briefing), briefing.objective, **outcome)


def rows(table):
    if isinstance(table, Row):
        yield table
    if isinstance(table, tuple):
        for part in table:
            yield from rows(part)
    elif hasattr(table, "model_dump"):
        yield from rows(tuple(dict(table).values()))


@cache
def thousand(tone):
    return [write_briefing(seed, Circumstances(tone, "Vera", TEAM)) for seed in range(1000)]


@each_tone
def test_no_slot_is_unfilled_and_no_article_is_wrong(tone):
    slips = re.compile(
        r"[{}#\0]|\bNone\b|  | [,.]|\.\.|[.?!]\s+[a-z]|\b[Aa] (?!one\b)[aeio]"
        r"|\b[Aa]n [^aeiouhAEIOU]|\b(?i:a|an|the) (?i:a|an|the)\b"
    )
    found = {slip for briefing in thousand(tone) for slip in slips.findall(everything(briefing))}
    assert not found


@each_tone
def test_the_prose_states_the_chosen_facts(tone):
    for briefing in thousand(tone):
        facts, tape = texts(briefing), briefing.tape.lower()
        stated = ["organisation", "plot", "villain", "motive", "deadline", "contact", "constraint"]
        for name in stated:
            assert facts[name].lower() in tape
        for part in re.split("; |, ", f"{facts['place']}, {facts['matter']}"):
            assert part.lower() in tape
        for passage in ("title", "place", "deadline", "drop", "objective", "setback", "truth"):
            assert getattr(briefing, passage) == facts[passage]


@each_tone
def test_each_person_has_one_name_and_one_pronoun(tone):
    wrong = {"he": r"(?i)\b(she|her|herself)\b", "she": r"(?i)\b(he|him|his|himself)\b"}
    names = load_tone(tone).names
    for briefing in thousand(tone):
        cast = people(briefing)
        assert len({person["surname"][0] for person in cast}) == len(cast)
        assert len({person["given_name"] for person in cast}) == len(cast)
        for person in cast:
            own = names[person["language"]]
            assert person["given_name"] in (own.men if person["he"] == "he" else own.women)
            assert f"{person['given_name']} {person['surname']}" in briefing.tape
        *_, about_villain, about_contact, _ = briefing.tape.split("\n\n")
        assert not re.search(wrong[cast[0]["he"]], about_villain)
        if len({person["he"] for person in cast}) == 1:
            assert not re.search(wrong[cast[0]["he"]], public(briefing)), about_contact


@each_tone
def test_the_objective_place_and_names_suit_the_mission(tone):
    lists = load_tone(tone)
    types = {row.text: row for row in lists.mission_types}
    cities = {city.name: city for city in lists.world.cities}
    for briefing in thousand(tone):
        kind, stored = types[texts(briefing)["mission_type"]], values(briefing)
        patterns = [re.sub(r"\{.*?\}", ".+", row.text) for row in kind.objectives]
        assert any(re.fullmatch(pattern, briefing.objective) for pattern in patterns)
        assert stored["place"]["kind"] in (kind.site_kinds or lists.world.site_kinds)
        assert stored["contact"]["language"] == cities[stored["place"]["city"]].language
        assert kind.risks[0] <= briefing.risk <= kind.risks[1]


@each_tone
def test_secrets_have_no_effect_on_what_players_read(tone):
    for seed, briefing in enumerate(thousand(tone)):
        assert briefing.truth not in public(briefing)
        assert briefing.setback not in public(briefing)
        if seed % 10 == 0:
            kept = {fact.name: fact.value for fact in briefing.facts if not fact.secret}
            other = write_briefing(-seed - 1, Circumstances(tone, "Vera", TEAM), kept)
            assert public(other) == public(briefing)


@each_tone
def test_every_agent_has_a_moment_that_calls_on_a_strength(tone):
    moments = ("Vera (Persuasion)", "Miles (Former stunt driver)", "Ada (ÉLECTRONICS)", "Kit (PER)")
    for briefing in thousand(tone):
        obstacles = briefing.obstacles.split("\n\n")
        assert len(obstacles) in (3, 4)
        assert all(obstacle.count("\n– ") >= 2 for obstacle in obstacles)
        assert all(moment in briefing.obstacles for moment in (*moments, "Noor"))


def test_the_frontier_has_every_type_with_checks_of_its_own():
    kinds = {"", "guard", "escort", "holding_action", "defense", "special_action_squad"}
    assert {briefing.kind for briefing in thousand("frontier")} == kinds


def test_super_spy_plots_tell_beings_from_things():
    plots = {row.text for row in load_tone("super_spy").voice.plots}
    assert len(plots) == 100
    assert {"steal the moon", "copy the internet", "clone the world’s leaders"} <= plots
    assert not {"kidnap the moon", "destroy the world’s leaders"} & plots


@each_tone
def test_the_lists_use_known_tags_and_talents(tone):
    lists = load_tone(tone)
    assert {tag for row in rows(lists) for tag in row.tags} <= subjects().keys()
    assert {talent for row in lists.obstacles for talent in row.ways} == load_talents().keys()


@each_tone
def test_struck_subjects_stay_out(tone):
    struck = frozenset(subjects()) - {"theft", "moon"}
    touchy = re.compile(r"(?i)child|\bdogs?\b|shark|poison|brainwash|kidnap|assassin|murder|clone")
    assert any(touchy.search(everything(briefing)) for briefing in thousand(tone))
    for seed in range(150):
        assert not touchy.search(
            everything(write_briefing(seed, Circumstances(tone, struck=struck)))
        )


def test_striking_every_plot_is_refused():
    with pytest.raises(Refusal, match="no plot is left"):
        write_briefing(1, Circumstances("super_spy", struck=frozenset(subjects())))


@each_tone
def test_a_seed_or_a_full_set_of_locks_gives_the_same_briefing(tone):
    first, circumstances = thousand(tone)[7], Circumstances(tone, "Vera", TEAM)
    assert write_briefing(7, circumstances) == first
    assert write_briefing(8, circumstances, values(first)) == first


@each_tone
def test_any_one_fact_can_be_locked(tone):
    for name, value in values(thousand(tone)[3]).items():
        for seed in range(3):
            held = values(write_briefing(seed, Circumstances(tone), {name: value}))[name]
            if name == "wording":  # the opening belongs to the mission type
                assert held["sign_off"] == value["sign_off"]
            else:
                assert held == value


@each_tone
@pytest.mark.parametrize("name", ["villain", "organisation", "contact", "setback", "obstacles"])
def test_a_fact_is_rerolled_alone(tone, name):
    first = thousand(tone)[5]
    kept = values(first, without=name)
    rerolls = [write_briefing(seed, Circumstances(tone), kept) for seed in range(12)]
    assert all(values(each, without=name) == kept for each in rerolls)
    assert any(texts(each)[name] != texts(first)[name] for each in rerolls)


@pytest.mark.parametrize(
    ("kept", "label"),
    [({"terrain": "Desert"}, "Terrain"), ({"villain": 3}, "Villain"), ({"plot": "x"}, "Plot")],
)
def test_a_lock_that_cannot_hold_is_named(kept, label):
    with pytest.raises(Refusal, match=f"“{label}” is locked"):
        write_briefing(1, Circumstances("caper"), kept)


@each_tone
def test_a_year_of_play_repeats_nothing_soon(tone):
    year, earlier = [], ()
    for seed in range(52):
        year.append(write_briefing(seed, Circumstances(tone, past=earlier)))
        earlier = (past(year[-1]), *earlier)
    gaps = {"title": 52, "mission_type": 8, "place": 8, "setback": 16, "truth": 13, "wording": 16}
    for name, gap in gaps.items():
        heard = [texts(briefing)[name] for briefing in year]
        assert not [text for week, text in enumerate(heard) if text in heard[week + 1 :][:gap]]


@each_tone
def test_an_escaped_villain_sometimes_returns_until_caught(tone):
    first = thousand(tone)[0]
    escaped = replace(past(first, villain_escaped=True), title="no. {one}")

    def returns(*earlier):
        later = (write_briefing(seed, Circumstances(tone, past=earlier)) for seed in range(30))
        return [briefing for briefing in later if "Operation no. {one}" in briefing.tape]

    assert 3 < len(returns(escaped)) < 20
    for briefing in returns(escaped):
        for name in ("villain", "organisation"):
            assert texts(briefing)[name] == texts(first)[name]
    assert not returns(past(first), escaped)


def test_an_unfinished_objective_sometimes_returns_as_typed():
    earlier = (Past("Teacup", {}, "find the {mole}. quietly", unfinished=True),)
    tapes = [write_briefing(seed, Circumstances(past=earlier)).tape for seed in range(30)]
    assert 3 < sum("“find the {mole}. quietly”" in tape for tape in tapes) < 20


def test_the_leader_and_the_news_are_read_as_typed():
    tape = write_briefing(1, Circumstances(leader="j. de\n{Wit}", news="vienna has {fallen}.")).tape
    assert ", j. de {Wit}. " in tape
    assert tape.split("\n\n")[-2] == "vienna has {fallen}."
