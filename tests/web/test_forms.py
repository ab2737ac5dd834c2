"""A form acts on what it showed, and a field that is missing never means everyone or remove."""

import re

import pytest

from campaign.calendar.operations import start_session
from campaign.house.operations import set_table
from campaign.models import Entry, GameSession, StateOfPlay
from campaign.reading.audiences import GM
from characters.models import Character
from missions.afterwards.debriefs.operations import end_mission
from missions.demo.stage import do, stock
from missions.running.fights.operations import end_fight, start_fight
from missions.running.operations import start_mission
from tests.support.crawl import pages_of
from tests.support.table import client_for
from tests.support.visits import at, get, post, proposed
from tests.web.furnishing import furnish
from tests.web.junk import row_reader
from tests.web.routes import ROUTES

pytestmark = pytest.mark.django_db


def opened(seat, route, *args):
    return proposed(get(seat, route, *args).context["form"])


@pytest.mark.parametrize(
    ("route", "without"),
    [
        ("note", {"text": "He is the mole."}),
        ("dice", {"dice": "3d6"}),
        ("action", {"target": "guard", "band": "short"}),
        ("add_cover", {"agent": "vera", "name": "Frau Keller"}),
        ("connect_cover", {"dossier": "Ilse", "role": "contact"}),
        ("portrait", {}),
        ("dossier_picture", {}),
        ("debrief", {"recap": "It went well."}),
    ],
)
def test_a_field_that_says_who_sees_or_what_stays_cannot_be_left_out(route, without):
    table, things = furnish()
    read = row_reader(table.campaign)
    client = client_for(table.gm, headers={"HX-Request": "true"})
    before, data = read(), {name: things.get(each, each) for name, each in without.items()}

    assert client.post(ROUTES[route].address(route, table, things), data).status_code == 422
    assert read() == before


def test_no_page_of_one_mission_acts_on_the_next():
    table, things = furnish()
    debrief = opened(table.gm, "debrief", things["operation"])
    do(table.gm, end_mission)
    following = do(table.gm, start_mission, generate=False)
    client = client_for(table.gm, headers={"HX-Request": "true"})
    since = Entry.objects.filter(stamp__gt=table.last_entry.stamp)

    answers = {
        name: client.post(route.address(name, table, things), debrief)
        for name, route in ROUTES.items()
        if "operation" in route.args
    }
    for name in ("debrief", "move_to", "put_aside", "reveal_briefing", "spring_setback"):
        assert "no longer under way" in answers[name].text, name
    assert not since.filter(subjects__contains=following.key).exists()
    assert not since.filter(changes__record_type=StateOfPlay.type_name).exists()


def test_the_dialog_of_one_fight_does_not_end_the_next(table):
    fighters = [table.vera.key, table.guard.key]
    do(table.gm, start_fight, fighters)
    first = opened(table.gm, "end_fight")
    do(table.gm, end_fight)
    do(table.gm, start_fight, fighters)

    assert "Look again" in post(table.gm, "end_fight", **first).text
    assert StateOfPlay.objects.get().round == 1
    post(table.gm, "end_fight", **opened(table.gm, "end_fight"))
    assert StateOfPlay.objects.get().round is None


def test_show_all_shows_only_those_that_it_listed(table):
    stock(table.gm, "Officer", name="Major Rusk", shown=False)
    listed = opened(table.gm, "show_opponents")
    stock(table.gm, "Officer", name="The mole", shown=False)

    again = post(table.gm, "show_opponents", **listed)
    assert "<li>The mole</li>" in again.text
    assert Character.objects.filter(audience=GM).count() == 2
    post(table.gm, "show_opponents", **proposed(again.context["form"]))
    assert not Character.objects.filter(audience=GM)


def test_a_house_table_keeps_what_another_gm_changed_while_it_was_open(table):
    do(table.gm, set_table, "cool", True)
    form = opened(table.gm, "house_table", "cool_rules")
    mine, theirs = [name for name, value in form.items() if type(value) is int][:2]
    post(table.gm, "house_table", "cool_rules", **form | {theirs: form[theirs] + 1})
    post(table.gm, "house_table", "cool_rules", **form | {mine: form[mine] + 1})

    after = opened(table.gm, "house_table", "cool_rules")
    assert (after[mine], after[theirs]) == (form[mine] + 1, form[theirs] + 1)


@pytest.mark.parametrize(("then", "open_now"), [("play_on", [1]), ("next", [2]), ("end", [])])
def test_every_button_of_a_session_keeps_where_we_stopped(table, then, open_now):
    first = do(table.gm, start_session, [table.jo.key])
    form = opened(table.gm, "end_session", first.key)
    post(table.gm, "end_session", first.key, **form | {"note": "On the roof.", "then": then})

    assert GameSession.objects.get(number=1).note == "On the roof."
    assert [each.number for each in GameSession.objects.filter(ended=None)] == open_now


def test_the_dialogs_of_one_session_do_not_end_the_next(table):
    start = opened(table.gm, "start_session")
    first = do(table.gm, start_session, [])
    end = opened(table.gm, "end_session", first.key) | {"note": "On the roof.", "then": "end"}
    do(table.gm, start_session, [])
    entries = Entry.objects.count()

    refused = post(table.gm, "end_session", first.key, **end).text
    assert ("has already ended" in refused, "On the roof." in refused) == (True, True)
    assert "Session 2 was never ended" in post(table.gm, "start_session", **start).text
    assert Entry.objects.count() == entries


@pytest.mark.slow
def test_no_form_has_a_field_that_is_taken_for_what_it_showed():
    table, _ = furnish()
    pages = pages_of(table.gm)
    clash = re.compile(r'name="preview"|(?<!type="hidden") name="shown"')

    assert [address for address, html in pages.items() if clash.search(html)] == []
    assert any("Show to the table now" in html for html in pages.values())


def test_a_question_heads_the_choice_of_an_agents_player(table):
    dialog = get(table.gm, "value", "character", table.vera.key, path="player")
    assert "Who plays Vera?" in dialog.text
    post_to = f"{at(table.gm, 'value', 'character', table.vera.key)}?path=player"
    client_for(table.gm).post(post_to, {"value": table.tom.key})
    assert str(table.last_entry) == "Vera is now played by Tom"
