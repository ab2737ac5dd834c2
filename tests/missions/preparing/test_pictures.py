"""Pictures that a scene or a mission holds."""

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry
from campaign.reading.audiences import TABLE, only
from missions.demo.stage import do
from missions.files.handouts.operations import add_pictures, show
from missions.files.handouts.pins import place_pin
from missions.files.handouts.projections import handouts_of
from missions.models import Attachment
from missions.preparing.scenes.operations import add_scene
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import run_mission
from tests.archives.files import exported, imported
from tests.support.pictures import pdf, prepared, upload
from tests.support.visits import get, post


@pytest.fixture
def mission(table):
    return do(table.gm, prepare_mission, "Paper Curtain")


@pytest.fixture
def scene(table, mission):
    return do(table.gm, add_scene, mission, "The annex", notes="![[map.png]]")


def add(table, holder, name="map.png"):
    return do(table.gm, add_pictures, holder, prepared(name))[0]


def sees(seat, picture):
    """Its page, its image and the query must agree."""
    pages = (get(seat, "handout", picture.key), get(seat, "handout_image", picture.key, "small"))
    answers = {each.status_code == 200 for each in pages}
    (answer,) = answers | {Attachment.objects.visible_to(seat).filter(pk=picture.pk).exists()}
    return answer


def test_a_scene_takes_pictures_pages_and_pins_without_a_word_in_the_log(table, mission, scene):
    logged = Entry.objects.filter(quiet=False).count()
    files = [upload(), upload("plans.pdf", pdf("red", "tan"))]
    post(table.gm, "scene_picture", scene.key, picture=files)
    plan, *pages = scene.attachments.all()
    pin = do(table.gm, place_pin, plan, 5, 5, "The door")
    post(table.gm, "reveal_pin", pin.key)
    post(table.gm, "remove_picture", pages[1].key)
    assert mission.key in table.last_entry.subjects
    assert Entry.objects.filter(quiet=False).count() == logged
    card = get(table.gm, "scene", mission.key, scene.key).text
    assert ('class="embedded"' in card, card.count("Show everyone:")) == (True, 2)
    assert (sees(table.gm, plan), sees(table.jo, plan)) == (True, False)


def test_a_shown_picture_is_logged_and_tells_nothing_of_its_holder(table, mission, scene):
    plan, _ = add(table, scene), add(table, scene, "cellar.png")
    post(table.gm, "show_picture", plan.key, to="table")
    assert (table.last_entry.event, table.last_entry.quiet) == ("picture.shown", False)
    assert sees(table.jo, plan)
    pages = [get(table.jo, each).text for each in ("files", "handouts", "log")]
    pages.append(get(table.jo, "handout", plan.key).text)
    for secret in (scene.key, mission.key, "annex", "Curtain", "map.png", "1 of 2"):
        assert not any(secret in each for each in pages), secret


@pytest.mark.parametrize("removed", ["scene", "mission"])
def test_a_shown_picture_outlives_its_holder_until_it_is_taken_back(request, table, scene, removed):
    plan, unshown = add(table, scene), add(table, scene, "cellar.png")
    do(table.gm, show, plan, only(table.jo))
    before = get(table.jo, "handout", plan.key).text
    do(table.gm, remove, request.getfixturevalue(removed))
    assert get(table.jo, "handout", plan.key).text == before
    assert (len(handouts_of(table.jo)), sees(table.tom, plan)) == (1, False)
    assert get(table.gm, "handout", plan.key).status_code == 200
    assert get(table.gm, "handout", unshown.key).status_code == 404
    post(table.gm, "take_back_picture", plan.key)
    assert not sees(table.jo, plan)
    do(table.gm, undo, table.last_entry)
    assert sees(table.jo, plan)


def test_a_briefing_brings_only_the_pictures_in_what_a_player_can_read(table, mission):
    face, hidden, truth, loose = (add(table, mission, f"{each}.png") for each in "abcd")
    do(table.gm, set_value, mission, "tape", "This man. ![[a.png]]\n\n> [!secret]\n> ![[b.png]]")
    do(table.gm, set_value, mission, "truth", "![[c.png]]")
    do(table.gm, set_value, mission, "objective", "Find him.")
    do(table.gm, set_value, loose, "listed", True)
    do(table.gm, run_mission, mission)
    assert not sees(table.jo, face)
    post(table.gm, "reveal_briefing", mission.key)
    assert [sees(table.jo, each) for each in (face, hidden, truth, loose)] == [1, 0, 0, 0]
    assert f"/handouts/{face.key}/" in get(table.jo, "mission").text


def test_a_missions_handouts_are_on_the_gm_screen_only_while_it_runs(table, mission):
    post(table.gm, "mission_picture", mission.key, picture=upload(), at_hand="on")
    key = mission.attachments.get().key
    assert key in get(table.gm, "cast", mission.key).text
    assert key not in get(table.gm, "gm_screen").text
    do(table.gm, run_mission, mission)
    assert key in get(table.gm, "gm_screen").text


def test_they_survive_an_archive(table, mission, scene):
    do(table.gm, show, add(table, scene), TABLE)
    add(table, mission)
    gm = imported(exported(table.campaign))
    assert [each.holder.key for each in Attachment.objects.visible_to(gm)] == [
        scene.key,
        mission.key,
    ]
