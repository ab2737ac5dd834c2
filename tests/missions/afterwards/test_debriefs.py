import re
from dataclasses import replace

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign.demo import games_with_demos
from campaign.log.notes import write_note
from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Campaign, Entry, StateOfPlay
from campaign.reading.audiences import TABLE
from characters.figures import figure, load
from characters.models import Character, OpenQuestion
from missions.afterwards.debriefs.operations import Debrief, end_mission
from missions.afterwards.recaps.teller.telling import tell_mission
from missions.demo.stage import brief, do, fight, stock
from missions.models import Mission
from missions.preparing.briefings.operations import choose_team, reveal_to_leader
from missions.running.operations import start_mission
from rules.effects import Injure
from tests.support.fighting import arm, happen
from tests.support.games import CHOICES
from tests.support.skirmish import lay_skirmish
from tests.support.table import client_for, now
from tests.support.visits import get, proposed, under_way

pytestmark = pytest.mark.django_db


def mid_fight(game):
    """For a game with no demo: a mission in which Vera is hurt, and has spent and fired."""
    table = lay_skirmish(game)
    do(table.gm, start_mission, generate=False)
    fight(table.gm, "", [table.vera, table.miles], [table.guard])
    arm(table, table.vera, 1)
    vera = now(table.vera)
    happen(table, *(Injure(vera.key, place, 1) for place in vera.wounds))
    for pool in table.vera.resources.all():
        do(table.gm, set_value, pool, "value", 0)
    return Campaign.objects.get()


def demo(game):
    if game in games_with_demos():
        campaign = import_string(settings.DEMO_BUILDERS.format(game=game))()
    else:
        campaign = mid_fight(game)
    gm = campaign.seats.get(is_gm=True)
    client = client_for(gm, headers={"HX-Request": "true"})
    return gm, client, reverse("debrief", args=[campaign.key, under_way(gm)])


def everyone():
    figures = map(figure, load(Campaign.objects.get(), archived=False))
    return [replace(f, ratings={k: v for k, v in f.ratings.items() if v != {}}) for f in figures]


@pytest.mark.parametrize("game", CHOICES)
@pytest.mark.slow
def test_a_debrief_does_what_it_previews_as_one_entry_that_can_be_undone(game):
    gm, client, address = demo(game)
    before, entries, questions = everyone(), Entry.objects.count(), OpenQuestion.objects.count()
    screen = client.get(address).context
    assert (everyone(), Entry.objects.count()) == (before, entries)
    assert "NIGHTJAR" not in screen["form"]["recap"].initial

    client.post(address, proposed(screen["form"]))
    (entry,) = (each for each in Entry.objects.all()[entries:] if not each.quiet)
    assert OpenQuestion.objects.count() == questions
    told = [change.text for change in entry.changes.all() if change.text]
    previewed = [shown.line.text for shown in screen["lines"]]
    untold = ("fight ends.", "away", "an open thread")
    assert [each for each in previewed if not each.endswith(untold)] == told
    assert (entry.verdict, StateOfPlay.objects.get().round) == ("Success", None)

    do(gm, undo, entry)
    assert everyone() == before
    assert StateOfPlay.objects.get().mission


def test_treatment_awards_and_ammunition():
    _, client, address = demo("classified")
    dana = Character.objects.get(name="Dana Okafor")
    cool, hand = dana.resources.get(name="cool"), dana.wounds.get(location="left_hand")
    client.post(address, {"outcome": "", f"award-{cool.key}": 2, f"wound-{hand.key}": 1})

    after = now(dana)
    assert after.points("cool") == cool.value + 2
    assert [after.wounds[each] for each in ("left_hand", "left_leg", "chest")] == [1, 2, 0]
    assert all(gear.ammo == gear.capacity for gear in after.gear)


def test_subterfuge_proposes_xp_and_restores_health():
    _, client, address = demo("subterfuge")
    before = {each.key: each.points("xp") for each in everyone() if each.agent}
    client.post(address, proposed(client.get(address).context["form"]))
    agents = [each for each in everyone() if each.agent]
    assert {(each.points("xp") - before[each.key], each.hurt) for each in agents} == {(3, False)}


@pytest.mark.slow
def test_nameless_opponents_are_cleared_away_as_previewed_but_prepared_ones_stay():
    gm, client, address = demo("impossible_missions")
    stock(gm, "Guard", 2)
    (prepared,) = stock(gm, "Officer", shown=False)
    screen = client.get(address)
    client.post(address, proposed(screen.context["form"]))

    assert "Guard 2: cleared away" in screen.text
    assert prepared.key in [each.key for each in everyone()]
    assert not [each for each in everyone() if each.name.startswith("Guard")]
    assert not Entry.objects.latest("stamp").changes.filter(text__startswith="Guard")


@pytest.mark.slow
def test_a_wrong_number_is_named_and_ends_nothing():
    _, client, address = demo("impossible_missions")
    refused = client.post(address, {"days": "400"})
    assert (refused.status_code, "Days of downtime" in refused.text) == (422, True)
    assert StateOfPlay.objects.get().mission


def test_the_recap_tells_what_the_table_saw():
    demo("classified")
    recap = tell_mission(Mission.objects.latest("stamp"))
    for told in ("“Copy the true", "Pier 14", "Finished her coffee first", "took out a thug"):
        assert told in recap
    assert "Guard 2" not in recap  # how badly he was hurt is the GM's secret


def test_the_recap_has_the_team_harm_without_dice_and_the_gms_open_notes():
    gm, _, _ = demo("subterfuge")
    do(gm, write_note, "The casino burns.", TABLE)
    do(gm.campaign.seats.filter(is_gm=False).first(), write_note, "Pizza?", TABLE)
    recap = tell_mission(Mission.objects.latest("stamp"))
    assert ("The casino burns." in recap, "Pizza" in recap) == (True, False)
    assert "Cleo Valentine, Rex Calloway and Mina Sorel went in." in recap
    assert "Cleo came away with 8 Health left." in recap


def test_home_says_where_we_stopped_and_who_is_hurt():
    gm, _, _ = demo("classified")
    sam = gm.campaign.seats.get(name="Sam")
    home = client_for(sam).get(gm.campaign.get_absolute_url())
    for told in ("On the roof of shed 3", "Copy the true manifest", "Left hand 2nd"):
        assert told in home.text


def pages_about(mission, seat):
    pages = [get(seat, route) for route in ("home", "mission", "log")]
    pages += [get(seat, "shelved", mission.key), get(seat, "search", q="bridge")]
    return [each.text for each in pages]


def test_the_recap_of_an_eyes_only_mission_reaches_everyone_and_its_briefing_does_not(table):
    mission = do(table.gm, start_mission, generate=False)
    for field in ("title", "place", "objective", "tape"):
        do(table.gm, set_value, mission, field, "NIGHTJAR bridge")
    do(table.gm, choose_team, mission, [table.vera.key, table.miles.key], table.miles.key)
    do(table.gm, reveal_to_leader)
    do(table.gm, end_mission, Debrief("success", recap="The bridge held."))

    home, missions, _, past, found = pages = pages_about(mission, table.jo)
    assert all(mission.get_absolute_url() in each for each in (home, missions, found))
    assert "The bridge held." in past
    assert "NIGHTJAR" not in "".join(pages)
    assert "Operation NIGHTJAR" in get(table.tom, "shelved", mission.key).text

    do(table.gm, undo, table.last_entry)
    assert get(table.jo, "shelved", mission.key).status_code == 404


@pytest.mark.parametrize("title", ["Nightjar", "Operation Nightjar", "OPERATION: Nightjar"])
def test_a_mission_is_called_an_operation_once(table, title):
    brief(table.gm, {"title": title, "objective": "Hold the bridge."})
    mission = Mission.objects.get()
    pages = [get(table.gm, "gm_screen").text, get(table.gm, "debrief", mission.key).text]
    do(table.gm, end_mission, Debrief("success", recap="It held."))

    for text in (*pages, *pages_about(mission, table.jo)[:4]):
        assert "Operation Nightjar" in text
        assert not re.search(r"operation\W*(</small>)?\s*operation", text, re.IGNORECASE)
