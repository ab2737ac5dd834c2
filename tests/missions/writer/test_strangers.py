import re
from random import Random

import pytest

from campaign import limits
from missions.writer.strangers import TRAITS, Inventor, language_of, languages
from missions.writer.tone import TONES, load_tone, read_list, subjects


def many(inventor, trait, times=600):
    return {inventor.invent(trait) for _ in range(times)}


@pytest.mark.parametrize(
    ("place", "language"),
    [
        ("The Orlik clinic, outside Prague", "czech"),
        ("EAST BERLIN, 1962", "german"),
        ("The Hotel Berlin, in Moscow", "russian"),
        ("krakow's old town", "polish"),
        ("A pyramid in the Sahara", "moroccan"),
        ("Bernard’s flat", "english"),
        ("A nice hotel", "english"),
        ("The old port, Nice", "french"),
        ("", "english"),
    ],
)
def test_a_place_decides_the_language(place, language):
    assert language_of("caper", [place]) == language


@pytest.mark.parametrize("tone", TONES)
def test_every_city_of_the_writer_is_known(tone):
    for city in load_tone(tone).cities:
        assert language_of(tone, ["", f"The docks, in {city.name}", "Tokyo"]) == city.language


@pytest.mark.parametrize("language", languages())
def test_a_year_of_people_have_different_names(language):
    names = []
    for seed in range(100):
        names.append(Inventor(Random(seed), "caper", language, names_in_use=names).invent("name"))

    assert len(set(names)) == 100
    assert len({name.split(" ", 1)[1] for name in names[:12]}) == 12


def test_a_woman_has_her_form_of_the_surname_and_is_nobodys_relative():
    czech = load_tone("caper").names["czech"]
    for name in many(Inventor(Random(1), "caper", "czech", names_in_use=["Dr Sokol"]), "name", 300):
        given, surname = name.split()
        assert (given in czech.women) == surname.endswith("á"), name
        assert not surname.startswith("Sokol")


@pytest.mark.parametrize("tone", TONES)
@pytest.mark.parametrize("trait", TRAITS[1:])
def test_lines_are_many_fit_anyone_and_change_when_rerolled(tone, trait):
    inventor = Inventor(Random(1), tone, "english")
    lines = many(inventor, trait)

    assert len(lines) >= 35
    for line in lines:
        assert len(line) <= limits.NAME
        assert not re.search(r"(?i)\b(he|she|him|his|her)\b|#", line)
        assert line not in {inventor.invent(trait, line) for _ in range(30)}


def test_struck_subjects_never_come_up():
    dog = "To find a dog that went missing on Sunday"
    assert dog in many(Inventor(Random(1), "caper", "english"), "want")
    assert dog not in many(Inventor(Random(1), "caper", "english", frozenset({"animals"})), "want")
    for folder in (*TONES, "common"):
        assert set(re.findall(r" #(\w+)", str(read_list(f"{folder}/strangers")))) <= set(subjects())
