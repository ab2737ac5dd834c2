import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import limits
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry
from campaign.reading.audiences import TABLE
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier
from missions.files.handouts.operations import add_pictures, show
from missions.files.handouts.pins import place_pin
from missions.models import Clue, Scene
from missions.preparing.clues.giving import give_clue
from missions.preparing.clues.operations import add_clue, add_conclusion
from missions.preparing.obstacles.operations import add_obstacle
from missions.preparing.planner.fights import plan_fight
from missions.preparing.scenes.copying import copy_scene
from missions.preparing.scenes.operations import add_scene, move_scene
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import run_mission
from tests.support.pictures import prepared
from tests.support.table import forget_cached
from tests.support.visits import at, get, post


@pytest.fixture
def mission(table):
    return do(table.gm, prepare_mission, "Paper Curtain")


def lay(table, mission, names):
    return [do(table.gm, add_scene, mission, name) for name in names]


def order(mission):
    return "".join(each.name for each in Scene.standing(mission))


def test_three_bullet_points_are_three_scenes_out_of_the_log_and_one_undo(table, mission):
    logged = Entry.objects.filter(quiet=False).count()
    added = post(table.gm, "add_scene", mission.key, name="- A: watched\r\n- B\r\n\r\n- C")
    assert added["Answer"] == "done"
    assert (order(mission), Scene.standing(mission)[0].notes) == ("ABC", "watched")
    assert Entry.objects.filter(quiet=False).count() == logged
    assert "watched" in get(table.gm, "scenes", mission.key).text
    do(table.gm, undo, table.last_entry)
    assert order(mission) == ""
    do(table.gm, undo, table.last_entry)
    assert order(mission) == "ABC"


def test_an_empty_line_and_too_many_are_refused_in_words(table, mission):
    assert "Give the scene a name" in post(table.gm, "add_scene", mission.key, name=" \n").text
    many = post(table.gm, "add_scene", mission.key, name="A\n" * (limits.SCENES + 1))
    assert ("at most 100 scenes" in many.text, order(mission)) == (True, "")


def test_a_move_that_is_repeated_from_an_old_page_goes_no_further(table, mission):
    _, b, c = lay(table, mission, "ABC")
    for _ in range(2):
        post(table.gm, "move_scene", mission.key, c.key, before=b.key)
    assert order(mission) == "ACB"
    assert "no further" in post(table.gm, "move_scene", mission.key, b.key, after="").text
    do(table.gm, remove, b)
    assert post(table.gm, "move_scene", mission.key, c.key, after=b.key).status_code == 404


def test_undoing_one_move_leaves_the_later_ones(table, mission):
    a, b, c, d = lay(table, mission, "ABCD")
    do(table.gm, move_scene, a, b, after=True)
    first = table.last_entry
    do(table.gm, move_scene, d, c, after=False)
    assert order(mission) == "BADC"
    do(table.gm, undo, first)
    assert order(mission) == "ABDC"


def test_scenes_still_move_when_no_room_is_left_between_them(table, mission):
    _, b, c = lay(table, mission, "ABC")
    for _ in range(7):
        do(table.gm, move_scene, c, b, after=False)
        assert order(mission) == "ACB"
        do(table.gm, move_scene, b, c, after=False)
        assert order(mission) == "ABC"


def test_typed_names_are_stored_as_links_and_shown_again_as_typed(table, mission):
    (scene,) = lay(table, mission, "A")
    for base, value in (("", "Uschi, Ma"), ("Uschi, Ma", "Uschi, Major Kessler")):
        post(table.gm, "scene_people", mission.key, scene.key, base=base, value=value)
    assert Scene.standing(mission)[0].people == "[[Uschi]], [[Major Kessler]]"
    page = get(table.gm, "scene", mission.key, scene.key).text
    assert "Uschi, Major Kessler</textarea>" in page
    assert post(table.gm, "scene_people", mission.key, scene.key, base="").status_code == 422


def test_names_typed_on_an_old_page_are_merged(table, mission):
    scene = do(table.gm, add_scene, mission, "A", people="Uschi, Jens")
    do(table.campaign, set_value, scene, "people", "[[Oda]], [[Uschi]], [[Jens]]")
    typed = {"base": "Uschi, Jens", "value": "Uschi, Jens, Karl"}
    post(table.gm, "scene_people", mission.key, scene.key, **typed)
    assert Scene.standing(mission)[0].people == "[[Oda]], [[Uschi]], [[Jens]], [[Karl]]"


def test_links_follow_a_rename_in_a_scene_and_in_its_copy(table, mission):
    scene = do(table.gm, add_scene, mission, "A", people="uschi")
    uschi = do(table.gm, open_dossier, "person", "Uschi")
    do(table.gm, set_value, uschi, "name", "Ursula Brenner")
    for each in (scene, do(table.gm, copy_scene, scene, mission)):
        assert (
            at(table.gm, "dossier", uschi.key) in get(table.gm, "scene", mission.key, each.key).text
        )


def test_a_dossier_tells_players_nothing_of_what_is_prepared(table, mission):
    uschi = do(table.gm, open_dossier, "person", "Uschi", audience=TABLE)
    before = get(table.jo, "dossier", uschi.key).text
    scene = do(table.gm, add_scene, mission, "The bar", notes="[[Uschi]] lies.", people="Uschi")
    do(table.gm, add_clue, mission, "[[Uschi]] lied.", scene)
    do(table.gm, set_value, mission, "tape", "Find [[Uschi]].")
    assert get(table.jo, "dossier", uschi.key).text == before


def furnished(table, mission):
    gm, (bar, wall) = table.gm, lay(table, mission, ["Bar", "Wall"])
    do(gm, add_obstacle, bar, "A doorman", "Bribe him")
    do(gm, plan_fight, mission, "2 Guards", scene=bar)
    mole = do(gm, add_conclusion, mission, "Brandt is the mole")
    cap = do(gm, add_clue, mission, "A cap", bar, leads_to=wall)
    do(gm, add_clue, mission, "A stub", bar, conclusion=mole, false=True)
    (plan,) = do(gm, add_pictures, bar, prepared())
    do(gm, place_pin, plan, 5, 5, "The door")
    do(gm, run_mission, mission)
    do(gm, give_clue, cap)
    do(gm, show, plan, TABLE)
    do(table.jo, place_pin, plan, 9, 9, "Ours")
    do(gm, set_value, bar, "done", True)
    return bar, wall


def test_a_copy_has_everything_unplayed_and_is_one_undo(table, mission):
    bar, wall = furnished(table, mission)
    files = get(table.jo, "files").text
    post(table.gm, "copy_scene", mission.key, bar.key, mission=mission.key)
    _, copy, _ = Scene.standing(mission)
    assert (copy.name, copy.done, copy.forces.count()) == ("Bar 2", False, 1)
    assert copy.obstacles.get().ways == "Bribe him"
    cap, stub = copy.clues.all()
    assert (cap.target, cap.found_by, cap.report.held, stub.report.false) == (wall, {}, [], True)
    plan = copy.attachments.get()
    assert ([each.label for each in plan.pins.all()], plan.showings.count()) == (["The door"], 0)
    assert get(table.jo, "files").text == files
    do(table.gm, undo, table.last_entry)
    assert (order(mission), Clue.standing(mission).count()) == ("BarWall", 2)


def test_a_copy_in_another_mission_points_only_within_that(table, mission):
    bar, _ = furnished(table, mission)
    other = do(table.gm, prepare_mission, "Cold Supper")
    cap, stub = do(table.gm, copy_scene, bar, other).clues.all()
    assert (cap.target, stub.target.mission, table.last_entry.quiet) == (None, other, True)
    (wall,) = lay(table, other, ["wall"])
    again = do(table.gm, copy_scene, bar, other)
    assert [each.target for each in again.clues.all()] == [wall, stub.target]
    assert {again.obstacles.get().mission, again.forces.get().mission} == {other}


def test_search_finds_a_scene_for_the_gm_until_it_or_its_mission_is_removed(table, mission):
    scene = do(table.gm, add_scene, mission, "Café Moskau", notes="A samovar.")

    def finds(seat):
        return scene.key in get(seat, "search", q="cafe samovar").text

    assert (finds(table.gm), finds(table.jo)) == (True, False)
    for route, *args in (("remove_scene", scene.key), ("remove_mission",)):
        post(table.gm, route, mission.key, *args)
        assert not finds(table.gm)
        assert get(table.gm, "scene", mission.key, scene.key).status_code == 404
        do(table.gm, undo, table.last_entry)
        assert finds(table.gm)


def test_a_scene_is_reached_only_through_its_own_mission(table, mission):
    (scene,), other = lay(table, mission, "A"), do(table.gm, prepare_mission)
    assert post(table.gm, "remove_scene", other.key, scene.key).status_code == 404
    assert not Scene.objects.get().archived


@pytest.mark.parametrize("tab", ["scenes", "cast"])
def test_a_tab_takes_no_more_queries_for_more_scenes(table, mission, tab):
    def queries_with(names):
        for name in names:
            do(table.gm, open_dossier, "person", name)
            scene = do(table.gm, add_scene, mission, name, people=f"{name}, Aunt {name}")
            do(table.gm, add_clue, mission, f"[[{name}]] lies.", scene)
        forget_cached()
        with CaptureQueriesContext(connection) as queries:
            get(table.gm, tab, mission.key)
        return len(queries)

    assert queries_with("AB") == queries_with("CDEFGH")
