import pytest
from pydantic import ValidationError

from rules.figures import Figure
from rules.impossible_missions.game import impossible_missions
from rules.impossible_missions.house import HouseRules
from rules.refusal import Refusal
from tests.rules.scripted import CATALOGUE, GAME, Stage, figure

TEMPLATES = {template.name: template for template in GAME.making.templates()}


def edited(**changes):
    return impossible_missions(HouseRules.model_validate(GAME.house.model_dump() | changes))


@pytest.mark.parametrize("name", TEMPLATES)
def test_every_template_is_legal_and_spends_every_point(name):
    template = TEMPLATES[name]
    audit = GAME.making.audit(
        Figure("a", "A", ratings=GAME.making.fill(template, []), pools=template.pools)
    )
    assert audit.problems == ()
    assert [(each.spent, each.total) for each in audit.budgets] == [(17, 17), (20, 20), (10, 10)]


def test_house_templates_are_marked():
    assert [name for name, each in TEMPLATES.items() if each.house] == ["Technician", "Muscle"]
    assert [each.name for each in GAME.making.opponents()] == [
        "Guard",
        "Soldier",
        "Officer",
        "Assassin",
        "Watchman",
    ]
    assert all(each.house and each.gear and not each.pools for each in GAME.making.opponents())


def test_filling_a_template_names_its_specialities():
    skills = GAME.making.fill(TEMPLATES["Team Leader"], [" German ", "Russian"])["skills"]
    languages = {name: level for name, level in skills.items() if ":" in name}
    assert languages == {"Foreign Language: German": 3, "Foreign Language: Russian": 1}


@pytest.mark.parametrize("second", ["czech", "x" * 61])
def test_a_bad_speciality_is_refused_at_its_blank(second):
    with pytest.raises(Refusal) as refused:
        GAME.making.fill(TEMPLATES["Team Leader"], ["Czech", second])
    assert refused.value.field == "blank_1"


def test_each_further_speciality_is_its_own_skill():
    ratings = figure(skills={"Pilot: Boats": 2, "Pilot: Ships": 0}).ratings
    assert GAME.making.speciality_path(ratings, "Pilot", "Ships") == ("skills", "Pilot: Ships")
    for skill, text in [("Pilot", "boats"), ("Pilot", " "), ("Guns", "Rifles")]:
        with pytest.raises(Refusal):
            GAME.making.speciality_path(ratings, skill, text)


@pytest.mark.parametrize(
    ("agent", "problems"),
    [
        (figure(skills={"Guns": 4}), ("Guns 4 is above AGL 3",)),
        (figure(STR=4, skills={"Fighting": 4}), ()),
        (figure(AGL=6, STR=1, skills={"Guns": 6}), ("Guns 6 is above the starting limit of 5",)),
        (figure(AGL=7, STR=1), ("AGL 7 is above the starting limit of 6",)),
        (figure(AGL=6), ("Attributes come to 18, above the 17 allowed",)),
        (figure(points={"tech": 11}), ("Mission Points come to 11, above the 10 allowed",)),
    ],
)
def test_creation_limits_explain_themselves(agent, problems):
    assert GAME.making.audit(agent).problems == problems


def test_the_point_buy_starts_from_the_minimum():
    blank = GAME.making.blank()
    audit = GAME.making.audit(Figure("a", "A", ratings=blank.ratings, pools=blank.pools))
    assert [budget.spent for budget in audit.budgets] == [5, 0, 0]
    assert list(blank.pools) == [pool.name for pool in GAME.pools()]


def test_dials_cover_attributes_plain_skills_and_bought_specialities():
    dials = {
        dial.path: dial for dial in GAME.sheet.dials(figure(skills={"Pilot: Boats": 2}).ratings)
    }
    assert len(dials) == 5 + 24 + 1
    boats, agility = dials["skills", "Pilot: Boats"], dials["attributes", "AGL"]
    assert (boats.value, boats.low, boats.high, boats.hint) == (2, 0, 20, "AGL or PER")
    assert (agility.value, agility.low, agility.high) == (3, 1, 12)


def test_the_tables_are_complete():
    assert (len(GAME.house.skills), len(GAME.making.specialities())) == (28, 4)
    assert len(CATALOGUE) == 12 + 3 + 48
    assert all(gear.description for gear in CATALOGUE.values())


def test_house_rules_survive_being_stored():
    assert HouseRules.model_validate_json(GAME.house.model_dump_json()) == GAME.house


def test_a_campaign_can_add_skills_and_weapons():
    game = edited(
        own_skills=[{"name": "Gambling", "attributes": ["INT"]}],
        own_weapons=[{"name": "Derringer", "type": "pistol", "range": 5, "ammo": 2}],
    )
    (way,) = Stage(figure(), game=game).preview("roll", subject="Gambling").ways
    assert way.label == "Default to INT 3"
    assert next(gear for gear in game.sheet.catalogue() if gear.name == "Derringer").capacity == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"deep_wound_penalty": -1},
        {"own_skills": [{"name": "guns"}]},
        {"own_weapons": [{"name": "Ray gun", "type": "laser"}]},
    ],
)
def test_house_rules_that_cannot_be_played_are_refused(changes):
    with pytest.raises(ValidationError):
        edited(**changes)
