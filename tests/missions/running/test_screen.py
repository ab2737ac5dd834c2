"""What the GM screen and its side panel show."""

import re
from collections import Counter

import pytest
from django.utils.html import strip_tags

from campaign.log.cards import card
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry
from campaign.people.seats.operations import add_seat, found_campaign
from campaign.reading.audiences import TABLE
from missions.demo.stage import brief, do
from missions.files.dossiers.operations import open_dossier, reveal, tie
from missions.files.people.operations import file_opponent
from missions.models import Mission
from missions.preparing.briefings.operations import spring_setback
from missions.preparing.clues.giving import give_clue
from missions.preparing.clues.operations import add_clue
from missions.preparing.scenes.operations import add_scene
from missions.preparing.shelf.operations import prepare_mission
from missions.running.fights.operations import end_fight, start_fight
from missions.running.operations import put_aside, start_mission
from missions.running.scenes.operations import finish_scene
from tests.support.games import with_start
from tests.support.stocking import fill_mission
from tests.support.table import client_for, lay_any_table
from tests.support.tabs import element
from tests.support.visits import at, flowing, get, post


def part(table, name, **query):
    html = flowing(get(table.gm, "gm_screen", **query))
    return html[element(html, name)]


def words(html):
    return " ".join(strip_tags(html).split())


def test_between_missions_it_offers_the_prepared_ones_and_a_new_one(table):
    prepared = do(table.gm, prepare_mission, "Nightingale")
    stage = part(table, "stage")
    assert "Nightingale" in stage
    assert at(table.gm, "run_mission", prepared.key) in stage
    assert at(table.gm, "start_mission") in stage


def test_a_mission_without_scenes_has_its_obstacles_in_the_middle_until_it_has_one(table):
    rusk = do(table.gm, open_dossier, "person", "Rusk")
    brief(table.gm, {"objective": "Get in.", "obstacles": "[[Rusk]] checks every pass."})
    assert "Rusk checks every pass." in words(part(table, "stage"))
    assert at(table.gm, "dossier", rusk.key) in part(table, "stage")

    do(table.gm, add_scene, Mission.objects.get(), "The gate")
    assert "The gate" in part(table, "stage")
    assert "checks every pass" in part(table, "look", open="briefing")


def test_only_a_briefing_with_words_in_it_is_offered_for_revealing(table):
    mission = do(table.gm, start_mission, generate=False)
    assert "Reveal to the team" not in part(table, "mission-now")
    do(table.gm, set_value, mission, "tape", "Good evening.")
    assert "Reveal to the team" in part(table, "mission-now")


def test_each_scene_says_how_many_leads_the_team_holds(table):
    mission = do(table.gm, start_mission, generate=False)
    flat, cafe, annex, tunnel = (
        do(table.gm, add_scene, mission, name) for name in ("Flat", "Café", "Annex", "Tunnel")
    )
    for text, target in (("A cap", annex), ("A list", annex), ("A bill", cafe)):
        do(table.gm, give_clue, do(table.gm, add_clue, mission, text, flat, leads_to=target))
    do(table.gm, add_clue, mission, "Wet clay", flat, leads_to=tunnel)
    do(table.gm, finish_scene, flat)
    listed = "Scenes Flat done Café 1 lead Annex 2 leads Tunnel no lead yet"
    assert words(part(table, "running-order")) == listed


def test_the_debrief_is_offered_once_every_scene_is_done(table):
    mission = do(table.gm, start_mission, generate=False)
    debrief = at(table.gm, "debrief", mission.key)
    assert debrief not in part(table, "stage")
    for scene in [do(table.gm, add_scene, mission, name) for name in ("Flat", "Café")]:
        assert debrief not in part(table, "stage")
        post(table.gm, "finish_scene", mission.key, scene.key)
    assert debrief in part(table, "stage")


def test_the_setback_stays_to_be_read_once_it_is_sprung(table):
    brief(table.gm, {"objective": "Get in.", "setback": "The tunnel floods."})
    waiting = "Setback The tunnel floods. Spring it, and show the table"
    assert words(part(table, "setback")) == waiting
    do(table.gm, spring_setback)
    assert words(part(table, "setback")) == "The Setback is sprung The tunnel floods."


def test_a_fight_goes_above_the_scene_and_back_below_it(table):
    def fight_is_first():
        html = get(table.gm, "gm_screen").text
        return html.index('id="fight"') < html.index('id="stage"')

    assert not fight_is_first()
    do(table.gm, start_fight, [table.vera.key, table.guard.key])
    assert fight_is_first()
    do(table.gm, end_fight)
    assert not fight_is_first()


def test_the_panel_has_a_dossiers_texts_ties_and_numbers(table):
    guard = do(table.gm, file_opponent, table.guard)
    ring = do(table.gm, open_dossier, "organisation", "The <Ring>")
    do(table.gm, set_value, guard, "text", "Bored.\n\n> [!secret]\n> Takes bribes.")
    do(table.gm, set_value, guard, "gm_notes", "Owes money.")
    do(table.gm, tie, guard, "works for", ring)
    do(table.gm, reveal, guard, TABLE)
    shown = part(table, "look", open=guard.key)
    for text in ("Bored.", "Takes bribes.", "Owes money.", "Works for The &lt;Ring&gt;", "AGL"):
        assert text in words(shown)
    assert "Reveal to everyone" in shown


def test_an_open_panel_follows_its_dossier_to_the_shredder(table, pushed):
    rusk = do(table.gm, open_dossier, "person", "Rusk", audience=TABLE)
    address = f"{at(table.gm, 'gm_screen')}?open={rusk.key}"
    pushed.addresses = lambda seat: [address] if seat.is_gm else []
    ring = do(table.gm, open_dossier, "organisation", "The Ring")
    do(table.gm, set_value, rusk, "text", "Limps.")
    assert "Limps." in pushed.showing(table.gm)
    do(table.gm, tie, rusk, "runs", ring)
    do(table.gm, set_value, ring, "name", "The Circus")
    assert "Runs The Circus" in words(pushed.showing(table.gm))
    do(table.gm, remove, rusk)
    assert "has been shredded" in pushed.showing(table.gm)


@pytest.mark.parametrize("opened", ["briefing", "notes", "leads", "nobody", "\0", '"><b>'])
def test_an_old_or_mistyped_address_still_gives_the_screen(table, opened):
    assert re.search("No mission is under way|shredded", part(table, "look", open=opened))


def test_another_campaigns_dossier_does_not_open(table):
    elsewhere = do(lay_any_table("rhand").gm, open_dossier, "person", "Kestrel")
    assert "Kestrel" not in part(table, "look", open=elsewhere.key)


def test_a_player_gets_no_panel(table):
    address = f"{at(table.gm, 'gm_screen')}?open=briefing"
    assert client_for(table.jo).get(address).status_code == 403


@pytest.mark.django_db
@pytest.mark.parametrize("game", with_start("percentile"))
def test_no_panel_repeats_an_id_of_the_screen_as_updates_go_by_id(game):
    table = lay_any_table(game)
    mission = do(table.gm, start_mission, generate=False)
    fill_mission(table.gm, mission, range(4))
    guard = do(table.gm, file_opponent, table.guard)
    for opened in ("briefing", "notes", "leads", guard.key):
        html = get(table.gm, "gm_screen", open=opened).text
        ids = Counter(re.findall(r'\sid="([^"]+)"', html))
        assert [name for name, count in ids.items() if count > 1] == []


def test_the_log_names_a_co_gm_to_every_gm_and_the_owner_only_to_players(db, django_user_model):
    owner = django_user_model.objects.create(username="Marta")
    gm = found_campaign("The Lisbon Desk", "classified", owner=owner)
    otto, jo = do(gm, add_seat, "Otto", is_gm=True), do(gm, add_seat, "Jo")
    mission = do(gm, start_mission, generate=False)
    do(otto, put_aside)
    began, left = Entry.objects.filter(subjects=mission.key, audience=TABLE).order_by("stamp")
    assert [card(began, seat).by for seat in (gm, otto, jo)] == ["", "", gm.name]
    assert [card(left, seat).by for seat in (otto, gm, jo)] == ["Otto"] * 3


def test_a_campaign_with_no_owner_does_not_tell_its_gm_by_gm(table):
    otto = do(table.gm, add_seat, "Otto", is_gm=True)
    mission = do(table.gm, start_mission, generate=False)
    do(otto, put_aside)
    told = Entry.objects.filter(subjects=mission.key, audience=TABLE).order_by("stamp")
    assert [card(each, table.gm).by for each in told] == ["", "Otto"]
