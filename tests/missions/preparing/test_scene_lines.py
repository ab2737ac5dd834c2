import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign import limits
from missions.preparing.scenes.lines import as_links, as_typed, each_linked, scenes_in


@pytest.mark.parametrize(
    ("typed", "scenes"),
    [
        ("  Café   Moskau \n", [("Café Moskau", "")]),
        ("- One\r\n\r\n* Two\n•Three\n-\n---", [("One", ""), ("Two", ""), ("Three", "")]),
        ("  1. One\n  2) Two\n  - [ ] Three", [("One", ""), ("Two", ""), ("Three", "")]),
        ("The drop: it is watched", [("The drop", "it is watched")]),
        ("- **The drop:** it is *watched*", [("The drop", "it is *watched*")]),
        ("Scene 2: The drop – watched", [("The drop", "watched")]),
        ("The 10:30 to Karl-Marx-Stadt", [("The 10:30 to Karl-Marx-Stadt", "")]),
        ("1962", [("1962", "")]),
        ("- Bar: loud\n\t- Oda\n\t- Jo\n- Wall", [("Bar", "loud\n\n- Oda\n- Jo"), ("Wall", "")]),
        ("## Bar\nLoud.\n\nDark.\n## Wall", [("Bar", "Loud.\n\nDark."), ("Wall", "")]),
        ("Meet [[Uschi Brenner|Uschi]]", [("Meet Uschi", "Meet [[Uschi Brenner|Uschi]]")]),
        (" \n", []),
    ],
)  # fmt: skip
def test_a_line_is_a_scene(typed, scenes):
    assert scenes_in(typed) == scenes


@pytest.mark.parametrize("line", ["They wait for the tram. " * 9 + "It is late.", "李" * 300])
def test_a_line_too_long_for_a_name_is_kept_whole_in_the_notes(line):
    ((name, notes),) = scenes_in(line)
    assert (0 < len(name) <= limits.NAME, notes) == (True, line)


@pytest.mark.parametrize(
    ("typed", "linked"),
    [
        ("Uschi, Major Kessler", "[[Uschi]], [[Major Kessler]]"),
        ("Élodie;Жуков, and 李 ", "[[Élodie]];[[Жуков]], and [[李]] "),
        ("Uschi (tired, afraid) and Jens, ", "[[Uschi]] (tired, afraid) and [[Jens]], "),
        ("- Uschi: hid him, once\n- Jens", "- [[Uschi]]: hid him, once\n- [[Jens]]"),
        ("Jo Anderson, [[Smith and Sons]]", "[[Jo Anderson]], [[Smith and Sons]]"),
        ("Holub, on nights; miss Vrba", "[[Holub]], on nights; [[miss Vrba]]"),
        ("the man behind [[Uschi", "the man behind [[Uschi"),
    ],
)
def test_plain_names_become_links(typed, linked):
    assert as_links(typed) == linked


def test_only_a_semicolon_parts_two_places():
    typed = "The Fox and Hounds, second floor; the yard"
    assert as_links(typed, people=False) == "[[The Fox and Hounds]], second floor; [[the yard]]"


def test_a_list_of_people_comes_apart_with_their_remarks():
    people = each_linked("- Jens (young), Uschi: runs the bar, badly")
    assert list(people) == ["[[Jens]] (young)", "[[Uschi]]: runs the bar, badly"]


@given(st.lists(st.sampled_from([*"ab ,;:-()\n*", " and "])).map("".join))
def test_a_save_never_changes_what_is_in_the_box(typed):
    assert as_typed(as_links(typed)) == typed
