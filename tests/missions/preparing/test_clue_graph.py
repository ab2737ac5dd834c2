"""The plain Python behind clues: their one line, their trail and its diagram."""

import re
from itertools import combinations
from random import Random

import pytest

from campaign.texts.hidden import BAR
from campaign.texts.titles import title_of
from missions.preparing.clues import diagram
from missions.preparing.clues.diagram import BOX_HEIGHT, BOX_WIDTH, lay_out
from missions.preparing.clues.graph import Lead, Needs, needs_from
from missions.preparing.clues.lines import ClueLine, closest, read_clue


@pytest.mark.parametrize("arrow", ["->", " → ", "=>", " --> ", " —> ", "  ⇒", " ➡️ "])
def test_any_arrow_parts_a_clue_from_its_target(arrow):
    assert read_clue(f" A cap{arrow}The  depot ") == ClueLine("A cap", "The depot")


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("A cap", ClueLine("A cap")),
        ("A cap ->", ClueLine("A cap")),
        ("A cap (False) -> [[Depot]]", ClueLine("A cap", "Depot", false=True)),
        ("A cap -> Depot (false)", ClueLine("A cap", "Depot", false=True)),
        ("He left (false).", ClueLine("He left.", false=True)),
        ("[False] He left -> Depot", ClueLine("He left", "Depot", false=True)),
        ("He left (a red herring) -> Depot", ClueLine("He left", "Depot", false=True)),
        ("A beard (false) in a box", ClueLine("A beard (false) in a box")),
        ("A ticket, Bonn -> Linz -> Depot", ClueLine("A ticket, Bonn -> Linz", "Depot")),
        ("A note: ||Bonn -> Linz||", ClueLine("A note: ||Bonn -> Linz||")),
        ("A cap <!-- his --> in [[A -> B]]", ClueLine("A cap <!-- his --> in [[A -> B]]")),
        ("A cap %%-> Depot%%", ClueLine("A cap %%-> Depot%%")),
    ],
)
def test_a_line_is_read_and_written_back(line, read):
    assert read_clue(line) == read == read_clue(str(read))


def test_an_arrow_may_be_part_of_the_text_or_of_a_known_name():
    assert read_clue(str(ClueLine("Bonn -> Linz"))) == ClueLine("Bonn -> Linz")
    assert read_clue("A cap -> Bonn → Linz", ["Bonn → Linz"]).text == "A cap"


def test_a_name_is_found_however_it_is_typed_but_the_nearest_spelling_wins():
    names = ["Café Moskau", "The typist’s room", "Peña", "Pena"]
    typed = ["CAFE  moskau.", "typist's room", "pena", "peña", "Moskau", ""]

    found = [closest(each, names) for each in typed]

    assert found == ["Café Moskau", "The typist’s room", "Pena", "Peña", None, None]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("A **cap** of [[People/Jens|a driver]].", "A cap of a driver"),
        ("He leaves on ||Thursday||. %%A lie%%", f"He leaves on {BAR}"),
        ("> [!secret]\n> A lie\n\nA cap\n\nIt is wet.", "A cap"),
        ("%%A lie%%", ""),
        (
            "Dr. Lenz signed the permit twice. " + "And so on. " * 9,
            "Dr. Lenz signed the permit twice",
        ),
        ("Pavel: “He is late tonight. " + "Go home. " * 9 + "”", "Pavel: “He is late tonight…”"),
        ("A table is booked for Major R. at six. " * 3, "A table is booked for Major R. at six"),
        ("李" * 100, "李" * 79 + "…"),
    ],
)
def test_a_title_is_the_first_words_that_any_reader_sees(text, title):
    assert title_of(text) == title


def reached(leads, lost=None):
    """By brute force, without one clue or one scene."""
    seen = {"0"}
    for _ in leads:
        seen |= {
            each.target
            for each in leads
            if (each.found_in or "0") in seen and lost not in (each.clue, each.found_in or "0")
        }
    return seen


def test_what_a_scene_needs_is_just_what_would_cut_it_off():
    random, sorts = Random(15), set()
    for _ in range(600):
        scenes = [str(each) for each in range(random.randint(1, 8))]
        leads = [
            Lead(f"clue {n}", random.choice([*scenes * 4, None]), random.choice([*scenes, "truth"]))
            for n in range(random.randint(0, 16))
        ]

        needs = needs_from("0", leads)

        assert needs.keys() == reached(leads)
        for target, found in needs.items():
            clues = {each.clue for each in leads if target not in reached(leads, each.clue)}
            vital = {each for each in scenes[1:] if target not in reached(leads, each)}
            assert (set(found.clues), set(found.scenes)) == (clues, vital)
            sorts.add((bool(clues), bool(vital)))
    assert len(sorts) == 4


def test_needs_come_in_the_order_of_play():
    leads = [Lead("c", "2", "3"), Lead("b", "1", "2"), Lead("a", "0", "1")]

    assert needs_from("0", leads)["3"] == Needs(("a", "b", "c"), ("1", "2"))


def test_any_shape_is_drawn_with_every_clue_and_nothing_on_top_of_a_box():
    random = Random(15)
    for _ in range(300):
        count = random.randint(2, diagram.MOST_SCENES)
        leads = [tuple(random.sample(range(count), 2)) for _ in range(random.randint(1, 26))]

        layout = lay_out(count, tuple(leads))

        assert layout == lay_out.__wrapped__(count, tuple(leads))
        assert sum(each.forwards + each.backwards for each in layout.arrows) == len(leads)
        for (x, y), (x2, y2) in combinations(layout.corners, 2):
            assert abs(x - x2) >= BOX_WIDTH or abs(y - y2) >= BOX_HEIGHT
        for arrow in layout.arrows:
            assert layout.corners[arrow.start][0] < layout.corners[arrow.end][0]
            for x, y in re.findall(r"(\d+) (\d+)h7H", arrow.path):  # where it crosses a column
                boxes = [top for left, top in layout.corners if left == int(x) + 7]
                assert not any(top <= int(y) <= top + BOX_HEIGHT for top in boxes)


def test_nothing_is_drawn_of_no_arrows_or_of_a_tangle():
    assert lay_out(3, ((1, 1),)) is None
    assert lay_out(diagram.MOST_SCENES + 1, ((0, 1),)) is None
    assert lay_out(9, tuple(combinations(range(9), 2))) is None
