"""What holds of every mission, over 1,000 seeds in each tone."""

import re

import pytest

from missions.writer import write_mission
from missions.writer.facts import PEOPLE, SUSPECTS
from missions.writer.tone import TONES, load_tone
from tests.missions.writer.drafts import (
    TEAM,
    briefing,
    clues_of,
    everything,
    for_players,
    in_a_row,
    share_of_repeats,
    texts,
    thousand,
    usual,
)

SLIPS = re.compile(
    r"[{}#]|\bNone\b|  | [,.]|\.\.|,,|[.?!]”? +[a-z]|\b[Aa] (?!one\b|once\b|eu)[aeio]"
    r"|\b[Aa]n [^aeiouhAEIOU\d]\w*[a-z]|\b(?i:a|an|the) (?i:a|an|the)\b|['\"]"
)
WEEKDAY = re.compile(r"\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b")


def reached(scenes, without_clue=None, without_scene=None):
    found, waiting = set(), [scenes[0].name]
    by_name = {scene.name: scene for scene in scenes}
    while waiting:
        if (name := waiting.pop()) in by_name and name not in found:
            found.add(name)
            if name != without_scene:
                waiting += [e.leads_to for e in by_name[name].clues if e is not without_clue]
    return found


def people(draft):
    values = draft.values
    return [
        *(values[e] for e in PEOPLE if e in values),
        *filter(None, [values["matter"]["subject"]]),
    ]


def check_the_parts(draft):
    outline = draft.outline
    assert 5 <= len({scene.name for scene in outline.scenes}) == len(outline.scenes) <= 7
    assert 4 <= len(draft.cast) <= 7
    assert all(
        each.job and each.want and each.manner and each.knows for each in draft.cast.values()
    )
    assert len({each.manner for each in draft.cast.values()}) == len(draft.cast)
    for scene in outline.scenes:
        assert len(re.findall(r"[.?!]”?(?: |$)", scene.read_aloud)) in (2, 3), scene.read_aloud
        assert scene.clues
        assert scene.people or scene.obstacles, scene.name
    notes = "".join(scene.notes for scene in outline.scenes)
    assert (notes.count("Spring the Setback here"), notes.count("*Thread:*")) == (1, 3)
    assert sum(len(scene.fights) for scene in outline.scenes) == 1
    (handout,) = (clue for clue in outline.all_clues if clue.pictures)
    assert handout.text.count("\n") >= 3  # its caption, and then each of its lines
    assert outline.truth.count("\n- **") >= 3
    assert all(len(each) <= 120 for each in outline.conclusions)


def check_the_trail(draft):
    outline, scenes = draft.outline, draft.outline.scenes
    places = {scene.name: scene.place for scene in scenes}
    for clue in outline.all_clues:
        assert reached(scenes, without_clue=clue) == places.keys()
        assert places.get(clue.leads_to, "").casefold() in clue.text.casefold(), clue.text
    for scene in scenes[1:]:
        assert reached(scenes, without_scene=scene.name) == places.keys()
    (truth,) = outline.conclusions
    assert [scene.name for scene in scenes for e in scene.clues if e.leads_to == truth][2:]
    assert sum(any(e.leads_to == truth for e in scene.clues) for scene in scenes) == 3
    assert len({clue.text for clue in outline.all_clues}) == len(outline.all_clues)


def check_the_words(draft):
    said, facts = everything(draft), texts(draft)
    slip = SLIPS.search(said)
    assert not slip, said[max(0, slip.start() - 60) : slip.end() + 60]
    assert set(WEEKDAY.findall(said)) <= set(WEEKDAY.findall(draft.outline.deadline)), (
        WEEKDAY.findall(said)
    )
    tape = draft.outline.tape.lower()
    for name in ("organisation", "plot", "motive", "deadline", "constraint", "contact"):
        assert facts[name].lower() in tape, name
    for name in ("villain", *SUSPECTS):
        assert facts.get(name, "").split(",")[0].lower() in tape, (name, tape)
    for part in re.split("; |, ", facts["place"]):
        assert part.lower() in tape


def check_the_people(draft, names):
    cast = people(draft)
    assert len({each["surname"] for each in cast}) == len(cast)
    assert len({each["given_name"] for each in cast}) == len(cast)
    for person in cast:
        own = names[person["language"]]
        assert person["given_name"] in (own.men if person["he"] == "he" else own.women)
    ways = [way for scene in draft.outline.scenes for e in scene.obstacles for way in e.ways]
    for member in TEAM:
        assert member.name not in {each["given_name"] for each in cast}
        assert any(member.name in way.split(" could ")[0] for way in ways)


def check_the_secrets(draft):
    outline, heard = draft.outline, for_players(draft)
    assert outline.conclusions[0] not in heard
    assert draft.cast["runner"].name not in briefing(draft)
    told = [line.split("** ", 1)[1] for line in outline.truth.splitlines() if line.startswith("- ")]
    told += [each for scene in outline.scenes for each in scene.notes.split("\n\n")]
    assert not [each for each in told if each in heard]


@pytest.mark.slow
@pytest.mark.parametrize("tone", TONES)
def test_every_mission_is_a_whole_evening_that_agrees_with_itself(tone):
    lists = load_tone(tone)
    for draft in thousand(tone):
        check_the_parts(draft)
        check_the_trail(draft)
        check_the_words(draft)
        check_the_people(draft, lists.names)
        check_the_secrets(draft)

    # These are in the same test, as each process that runs one would write the missions again.
    drafts = thousand(tone)
    for first in range(len(drafts) - 19):
        twenty = drafts[first : first + 20]
        assert share_of_repeats([each.clue.text for each in clues_of(twenty)]) <= 0.1
        assert len({draft.shape for draft in twenty}) >= 4


@pytest.mark.parametrize("tone", TONES)
def test_secret_facts_have_no_effect_on_the_briefing(tone):
    for seed in range(60):
        draft = write_mission(seed, usual(tone))
        known = {fact.name: fact.value for fact in draft.facts if not fact.secret}
        assert briefing(write_mission(-seed - 1, usual(tone), known)) == briefing(draft)


@pytest.mark.parametrize("prep_time", [False, True])
@pytest.mark.parametrize("tone", TONES)
def test_twenty_in_a_campaign_seldom_repeat_even_a_clue_s_line(tone, prep_time):
    drafts = in_a_row(tone, 40, prep_time=prep_time)
    for first in range(21):
        twenty = drafts[first : first + 20]
        assert share_of_repeats([each.line for each in clues_of(twenty)]) <= 0.1
        assert len({draft.shape for draft in twenty}) >= 4
