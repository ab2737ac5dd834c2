import pytest

from rules.planner.rosters import kind_of, likeliest, read_roster, stock_named

STOCK = ["Guard", "Bodyguard", "Henchman", "Green Levy", "Elite Levy", "Thug"]


def read(line, known=STOCK):
    return [(each.number, each.name) for each in read_roster(line, known).mentions]


@pytest.mark.parametrize(
    ("line", "mentions"),
    [
        ("3 Vopos and a sergeant", [(3, "Vopo"), (1, "Sergeant")]),
        (
            "TWO HENCHMEN,  an officer,, and the cook.",
            [(2, "Henchman"), (1, "Officer"), (1, "Cook")],
        ),
        ("Guard × 3; 2x thugs + Thug (4)", [(3, "Guard"), (2, "Thug"), (4, "Thug")]),
        ("a dozen green levies led by Klaus", [(12, "Green Levy"), (1, "Klaus")]),
        ("a couple of KGB men with dogs in the yard", [(2, "KGB man")]),
        ("guards and dogs", [(2, "Guard"), (2, "Dog")]),
        ("[[Marks, Spencer|the boss]] with 2 spies", [(1, "Marks, Spencer"), (2, "Spy")]),
        ("3 Жуковы & Élodie", [(3, "Жуковы"), (1, "Élodie")]),
        ("3-4 guards, two or three thugs, 2 to 5 dogs", [(4, "Guard"), (3, "Thug"), (5, "Dog")]),
        (
            "2d6 guards, d4+1 thugs and R2D2 himself",
            [(7, "Guard"), (3, "Thug"), (1, "R2D2 himself")],
        ),
        ("0 guards, ?!, 7", []),
    ],
)
def test_a_line_is_read_as_people_type_it(line, mentions):
    assert read(line) == mentions


def test_a_line_may_have_a_title_and_say_whose_numbers_to_use():
    roster = read_roster("Plan B: the yard: 3 Vopos (Guard), a sergeant as an Officer")
    assert roster.title == "Plan B: the yard"
    assert [(each.name, each.stand_in) for each in roster.mentions] == [
        ("Vopo", "Guard"),
        ("Sergeant", "Officer"),
    ]


def test_a_known_name_is_never_taken_apart():
    known = ["Man in Black", "Cloak and Dagger", "Guard (armed)"]
    assert read("Man in Black, cloak and dagger, 2 Guard (armed)", known) == [
        (1, "Man in Black"),
        (1, "Cloak and Dagger"),
        (2, "Guard (armed)"),
    ]


@pytest.mark.parametrize(
    ("name", "stock"), [("GUARDS", "Guard"), ("Gaurd", "Guard"), ("Levy", ""), ("Thief", "")]
)
def test_only_a_slip_in_typing_is_mended(name, stock):
    assert stock_named(name, STOCK) == stock


def test_a_longer_name_is_a_kind_of_stock_opponent_and_a_shorter_one_gets_offers():
    assert (kind_of("Border Guard", STOCK), kind_of("Guard Dog", STOCK)) == ("Guard", "")
    assert likeliest("Levy", STOCK)[:2] == ["Green Levy", "Elite Levy"]
