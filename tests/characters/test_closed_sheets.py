"""A campaign can close agents' sheets to other players."""

import re

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Entry, Seat
from campaign.models.records import join_path
from campaign.reading.audiences import admits
from characters.gear.operations import add_item
from characters.models import Character, Item, Resource, Wound
from missions.demo.stage import act, do
from tests.archives.files import contents
from tests.support.crawl import pages_of
from tests.support.games import CHOICES
from tests.support.table import client_for, lay_any_table
from tests.support.visits import at, get

pytestmark = pytest.mark.django_db


def close(seat):
    address = at(seat, "value", "state_of_play", seat.campaign.state.key) + "?path=sheets_closed"
    return client_for(seat, headers={"HX-Request": "true"}).post(address, {"value": "True"})


@pytest.mark.parametrize("game", CHOICES)
@pytest.mark.slow
def test_nothing_on_a_closed_sheet_reaches_another_player(game):
    table = lay_any_table(game)
    close(table.gm)
    for wound in table.vera.wounds.all()[:1]:
        do(table.gm, set_value, wound, "level", 1)
    before = pages_of(table.tom)

    vera = Character.objects.get(pk=table.vera.pk)
    dial = next(
        each for each in vera.campaign.game.sheet.dials(vera.ratings) if each.value > each.low
    )
    do(table.jo, set_value, vera, join_path("ratings", *dial.path), dial.value - 1)
    do(table.jo, set_value, vera, "role", "Zitherist")
    do(table.jo, add_item, vera, "Zither")
    for pool in vera.resources.all():
        do(table.gm, set_value, pool, "value", 1)

    assert pages_of(table.tom) == before
    assert "Zither<" not in get(table.tom, "search", q="zither").text
    assert "Zither" in get(table.jo, "gear", vera.key).text
    for seat in Seat.objects.filter(campaign=table.campaign):
        for model in (Item, Resource, Wound):
            admitted = {each for each in model.objects.all() if admits(each.audience_of(), seat)}
            assert set(model.objects.visible_to(seat)) == admitted


def test_only_the_gm_closes_them_and_a_cached_page_follows(table):
    do(table.jo, add_item, table.vera, "Zither")
    pool = table.vera.resources.get(name="deceit")

    def tom_sees():
        page = get(table.tom, "gear", table.vera.key).text
        history = get(table.tom, "value", "resource", pool.key, path="value")
        return 'class="label">Zither' in page, history.status_code

    assert close(table.jo).status_code == 403
    assert tom_sees() == (True, 200)
    close(table.gm)
    assert tom_sees() == (False, 404)
    do(table.gm, undo, table.last_entry)
    assert tom_sees() == (True, 200)


def test_the_log_gives_no_rating_or_weapon_from_a_closed_sheet(table):
    gun = do(table.jo, add_item, table.vera, "Glock 17")
    close(table.gm)
    act(table.jo, table.vera, "roll", subject="Disguise")
    act(table.jo, table.vera, "dodge")
    act(table.jo, table.vera, "attack", subject=gun.key, target=table.guard.key)

    told = [(each.headline, each.verdict) for each in Entry.objects.filter(sort="roll")]
    assert told[:2] == [("rolls Disguise", "Done"), ("dodges", "Dodging")]
    assert told[2][0] == "shoots at Guard 1"
    assert "Quality" in get(table.jo, "log").text
    assert "Quality" not in get(table.tom, "log").text


@pytest.mark.parametrize("game", CHOICES)
def test_the_file_of_an_unclaimed_agent_is_whole_while_sheets_are_closed(game):
    table = lay_any_table(game)
    do(table.gm, add_item, table.vera, "Zither")
    whole = contents(get(table.gm, "download_agent", table.vera.key).content)
    do(table.gm, set_value, table.vera, "player", None)
    close(table.gm)
    assert contents(get(table.gm, "download_agent", table.vera.key).content) == whole


def test_home_calls_a_closed_agent_hurt_and_makes_up_no_numbers():
    table = lay_any_table("subterfuge")
    close(table.gm)
    do(table.gm, set_value, table.vera.wounds.get(), "level", 2)
    home = get(table.tom, "home").text
    assert ('"harm">Hurt<' in home, len(re.findall(r'"(?:harm|muted)">Health', home))) == (True, 1)
    do(table.gm, set_value, table.vera, "status", "dead")
    assert "<small>Jo</small>" in get(table.tom, "home").text
