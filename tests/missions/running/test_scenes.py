"""Moving through a mission's scenes."""

import re

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import remove
from campaign.models import Entry
from missions.demo.stage import do
from missions.preparing.scenes.operations import add_scene
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import put_aside, run_mission, start_mission
from tests.support.visits import at, get, post


@pytest.fixture
def scenes(table):
    mission = do(table.gm, start_mission, generate=False)
    return [do(table.gm, add_scene, mission, name) for name in ("The flat", "Café", "The annex")]


def go(table, scene):
    return post(table.gm, "go_to_scene", scene.mission.key, scene.key)


def finish(table, scene, **fields):
    return post(table.gm, "finish_scene", scene.mission.key, scene.key, **fields)


def now(table):
    return re.search(r'data-scene="(\w*)"', get(table.gm, "gm_screen").text)[1]


def ticked(scenes):
    for each in scenes:
        each.refresh_from_db()
    return [each.done for each in scenes]


def test_a_mission_opens_in_its_first_scene_and_goes_to_any_other(table, scenes):
    assert now(table) == scenes[0].key
    go(table, scenes[2])
    assert now(table) == scenes[2].key
    assert ticked(scenes) == [False] * 3


def test_done_moves_on_to_the_next_that_is_not_and_stays_at_the_end(table, scenes):
    flat, cafe, annex = scenes
    go(table, cafe)
    for done, then in ((cafe, annex), (annex, flat), (flat, flat)):
        finish(table, done)
        assert now(table) == then.key
    assert ticked(scenes) == [True] * 3


def test_a_second_tap_on_done_or_one_from_an_old_page_moves_nothing(table, scenes):
    flat, cafe, annex = scenes
    finish(table, flat)
    entries = Entry.objects.count()
    finish(table, flat)
    assert (now(table), Entry.objects.count()) == (cafe.key, entries)
    finish(table, annex)
    assert (now(table), ticked(scenes)) == (cafe.key, [True, False, True])


def test_done_is_undone_and_redone_and_can_be_taken_off_by_hand(table, scenes):
    flat, cafe, _ = scenes
    finish(table, flat)
    do(table.gm, undo, table.last_entry)
    assert (now(table), ticked(scenes)[0]) == (flat.key, False)
    do(table.gm, undo, table.last_entry)
    assert (now(table), ticked(scenes)[0]) == (cafe.key, True)
    finish(table, flat, done="no")
    assert (now(table), ticked(scenes)[0]) == (cafe.key, False)


def test_undo_last_passes_over_a_glance_at_another_scene(table, scenes):
    finish(table, scenes[0])
    go(table, scenes[2])
    post(table.gm, "undo_last", newest=10**17)
    assert (now(table), ticked(scenes)[0]) == (scenes[2].key, False)


def test_a_removed_scene_gives_way_and_comes_back_with_its_undo(table, scenes):
    flat, cafe, _ = scenes
    go(table, cafe)
    do(table.gm, remove, cafe)
    removal = table.last_entry
    assert now(table) == flat.key
    assert go(table, cafe).text == "That scene has been removed."
    do(table.gm, undo, removal)
    assert now(table) == cafe.key


def test_a_mission_resumes_in_its_scene_and_meanwhile_old_pages_are_refused(table, scenes):
    mission = scenes[0].mission
    go(table, scenes[1])
    do(table.gm, put_aside)
    for tap in (go, finish):
        assert "not under way" in tap(table, scenes[2]).text
    do(table.gm, run_mission, mission)
    assert now(table) == scenes[1].key


def test_a_scene_is_reached_only_through_its_own_mission(table, scenes):
    other = do(table.gm, add_scene, do(table.gm, prepare_mission), "Next week")
    assert post(table.gm, "go_to_scene", scenes[0].mission.key, other.key).status_code == 422
    assert now(table) == scenes[0].key


def test_players_are_sent_nothing(table, scenes, pushed):
    pushed.addresses = lambda seat: [at(seat, each) for each in ("home", "mission", "log")]
    go(table, scenes[0])
    sent = pushed(table.jo)
    go(table, scenes[1])
    finish(table, scenes[1])
    finish(table, scenes[1], done="no")
    assert pushed(table.jo) == sent
