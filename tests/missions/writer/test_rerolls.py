import json
import re

import pytest

from missions.writer import reroll, write_mission
from missions.writer.facts import PEOPLE, SUSPECTS
from missions.writer.people import Person, retold
from missions.writer.tone import TONES, load_tone, subjects
from rules.refusal import Refusal
from tests.missions.writer.drafts import briefing, everything, in_a_row, texts, usual
from tests.missions.writer.test_missions import check_the_parts, check_the_trail, check_the_words

each_tone = pytest.mark.parametrize("tone", TONES)


def first_of(shape, tone="caper"):
    drafts = (write_mission(seed, usual(tone)) for seed in range(100))
    return next(each for each in drafts if each.shape == shape and len(each.scenes) == 6)


def changed(before, after):
    old, new = before.values, after.values
    return {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}


@each_tone
def test_a_seed_or_a_full_set_of_facts_gives_the_same_mission(tone):
    for seed in range(14):
        first = write_mission(seed, usual(tone))
        stored = json.loads(json.dumps(first.values))
        assert write_mission(seed, usual(tone)) == first
        assert write_mission(99, usual(tone), stored) == first
        assert write_mission(99, usual(tone), wanted=stored) == first


@each_tone
@pytest.mark.parametrize("shape", ["hunt", "heist", "con"])
def test_any_one_fact_can_be_locked(tone, shape):
    first = first_of(shape, tone).values
    for seed, (name, value) in enumerate(first.items()):
        held = write_mission(seed, usual(tone), {name: value}).values[name]
        if name == "wording":  # the opening belongs to the mission type
            assert held["sign_off"] == value["sign_off"]
        elif name == "contact":  # the job goes with the site
            assert held | {"job": ""} == value | {"job": ""}
        elif name != "clues":  # which go with their scenes
            assert held == value, name


@each_tone
@pytest.mark.parametrize("shape", ["hunt", "extraction"])
def test_any_fact_can_be_rerolled_and_the_mission_still_holds_together(tone, shape):
    first = first_of(shape, tone)
    for seed, name in enumerate(first.values):
        if name != "history":
            draft = reroll(name, seed, usual(tone), {}, first.values)
            assert name in changed(first, draft)
            check_the_parts(draft)
            check_the_trail(draft)
            check_the_words(draft)


@each_tone
def test_a_rerolled_person_is_gone_from_every_line_and_nothing_else_changes(tone):
    first = first_of("hunt", tone)
    for name in first.values.keys() & PEOPLE:
        draft = reroll(name, 1, usual(tone), {}, first.values)
        old = first.values[name]
        assert changed(first, draft) == {name}
        assert f"{old['given_name']} {old['surname']}" not in everything(draft)


@each_tone
def test_a_rerolled_scene_takes_its_event_and_its_clues_with_it(tone):
    first = first_of("heist", tone)
    name = first.values["stages"][0]
    draft = reroll(name, 1, usual(tone), {}, first.values)
    old, new = (each.outline.scenes[first.scenes.index(name)] for each in (first, draft))
    assert changed(first, draft) == {name, "clues"}
    assert briefing(draft) == briefing(first)
    assert old.place.casefold() not in everything(draft).casefold()
    assert new.place.casefold() in draft.outline.truth.casefold()


@each_tone
def test_the_clues_tell_the_suspects_apart_whoever_is_guilty(tone):
    first, tells = first_of("hunt", tone), load_tone(tone).tells
    for culprit in SUSPECTS:
        draft = write_mission(1, usual(tone), first.values | {"truth": culprit})
        laid = [each for scene in draft.clues.values() for each in scene]
        files = {each.part.removeprefix("file on "): each.clue.text for each in laid}
        fits = []
        for sign in (each.line for each in laid if each.part.startswith("truth")):
            (tell,) = (row for row in tells if sign in [trace.text for trace in row.traces])
            pattern = r"\w+".join(map(re.escape, re.split(r"\{.*?\}", tell.text)))
            fits.append({each for each in SUSPECTS if re.search(pattern, files[each])})
        assert [one & other for one, other in zip(fits, [*fits[1:], fits[0]], strict=True)] == [
            {culprit}
        ] * 3
        assert briefing(draft) == briefing(first)


@each_tone
def test_eight_rerolls_offer_nothing_twice(tone):
    drafts = []
    for seed in range(0, 800, 100):
        offered = tuple(each.values for each in reversed(drafts))
        drafts.append(write_mission(seed, usual(tone, offered=offered)))
    for name in (
        "title",
        "mission_type",
        "place",
        "plot",
        "matter",
        "contact",
        "setback",
        "opening",
    ):
        assert len({texts(each)[name] for each in drafts}) == 8, name
    assert len({each.values["contact"]["job"] for each in drafts}) >= 7


@each_tone
def test_a_year_of_play_repeats_nothing_soon(tone):
    year = [texts(each) for each in in_a_row(tone, 52)]
    for name, gap in {"title": 52, "mission_type": 8, "setback": 16, "wording": 16}.items():
        heard = [each[name] for each in year]
        assert not [text for week, text in enumerate(heard) if text in heard[week + 1 :][:gap]]


def test_a_game_of_deceptions_gets_more_cons_and_plans_them_in_prep_time():
    plain, favoured = (
        [each for each in in_a_row("caper", 36, prep_time=prep_time) if each.shape == "con"]
        for prep_time in (False, True)
    )
    assert len(favoured) > len(plain)
    assert all("In Prep Time" in each.outline.notes for each in favoured)


def test_a_person_in_the_gm_s_words_is_that_person_everywhere():
    first = first_of("heist")
    old = first.values["villain"]
    own = retold(old, " Irina  {Volkova} ", "she", "To go home", "Whistles")
    draft = write_mission(1, usual("caper"), {"villain": own}, first.values)
    assert "Irina {Volkova} of" in draft.outline.tape.replace(",", " of")
    assert "**Wants:** To go home. **Manner:** Whistles." in draft.outline.cast
    assert old["surname"] not in everything(draft)


@pytest.mark.parametrize(
    ("locked", "label"),
    [
        ({"terrain": "Desert"}, "Terrain"),
        ({"villain": 3}, "Villain"),
        ({"plot": "x"}, "Plot"),
        ({"means": "x"}, "The preparations"),
        ({"stages": ["x"]}, "Length"),
    ],
)
def test_a_lock_that_cannot_hold_is_named(locked, label):
    with pytest.raises(Refusal, match=f"“{label}” is locked"):
        write_mission(1, usual("caper"), locked)


def test_a_reroll_that_the_locks_forbid_is_refused():
    present = first_of("heist").values
    with pytest.raises(Refusal, match="Nothing else fits “Mission type”"):
        reroll("mission_type", 1, usual("caper"), {"opening": present["opening"]}, present)


def test_striking_every_plot_is_refused():
    with pytest.raises(Refusal, match="So much is struck"):
        write_mission(1, usual("super_spy", struck=frozenset(subjects())))


@pytest.mark.parametrize(
    ("typed", "called"),
    [
        ("John Smith Jr.", "Smith Jr."),
        ("the Jackal", "the Jackal"),
        ("Piet van der Berg", "van der Berg"),
        ("Dr. Jane Smith", "Dr. Smith"),
        ("Mr X", "Mr X"),
        ("Colonel", "Colonel"),
        ("Jr", "Jr"),
    ],
)
def test_a_typed_name_is_shortened_as_a_person_would(typed, called):
    old = write_mission(0, usual("caper")).values["villain"]
    person = Person(**retold(old, typed, "he", "", ""))
    assert (person.full, person.name) == (typed, called)
