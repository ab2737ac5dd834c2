"""A key gets one answer, whenever and however often it comes."""

import pytest

from campaign.log.values.edits import set_value
from campaign.people.seats.access import VIEW_AS_COOKIE
from characters.gear.operations import add_item
from missions.demo.stage import do
from tests.support.table import client_for, now
from tests.support.visits import at


def send(seat, address, key, headers=None, **data):
    sent = {"HX-Request": "true", "Submission-Key": key} | (headers or {})
    return client_for(seat).post(address, data, headers=sent)


@pytest.fixture
def deceit(table):
    return table.vera.resources.get(name="deceit")


@pytest.fixture
def spend(table, deceit):
    address = at(table.jo, "step", "resource", deceit.key) + "?path=value"
    return lambda key, headers=None: send(table.jo, address, key, headers, by=-1)


def test_a_repeat_is_recognised_though_its_record_has_gone(table):
    radio = do(table.jo, add_item, table.vera, "Radio")
    first, repeat = (
        send(table.jo, at(table.jo, "remove", "item", radio.key), "drop-the-radio") for _ in "12"
    )
    assert (first.status_code, repeat.status_code, repeat["Already-Applied"]) == (200, 200, "1")


def test_what_was_refused_stays_refused_when_a_delayed_copy_arrives(table, deceit, spend):
    do(table.gm, set_value, deceit, "value", 0)
    refused = spend("the-last-point")
    do(table.gm, set_value, deceit, "value", 3)
    late = spend("the-last-point")
    assert (late.status_code, late.text) == (422, refused.text)
    assert now(table.vera).points("deceit") == 3


def test_withdrawing_either_finds_it_done_or_keeps_it_from_ever_being_done(table, spend):
    withdrawn = {"Submission-Withdrawn": "1"}
    spend("it-got-through")
    assert "Already-Applied" in spend("it-got-through", withdrawn)

    assert "was not done" in spend("it-was-held-up", withdrawn).text
    assert "was not done" in spend("it-was-held-up").text
    assert now(table.vera).points("deceit") == 6


def test_what_one_seat_left_waiting_is_not_done_as_another(table, spend):
    assert spend("from-toms-page", {"Submission-Seat": table.tom.key}).status_code == 403
    assert spend("from-jos-own-page", {"Submission-Seat": table.jo.key}).status_code == 200
    assert now(table.vera).points("deceit") == 6


def test_what_the_gm_left_waiting_is_done_though_they_now_view_as_a_player(table, deceit):
    address = at(table.gm, "step", "resource", deceit.key) + "?path=value"
    client = client_for(table.gm, headers={"HX-Request": "true"})
    client.cookies[VIEW_AS_COOKIE] = table.jo.key
    answers = [
        client.post(address, {"by": -1}, headers={"Submission-Seat": page.key}).status_code
        for page in (table.jo, table.gm)
    ]
    assert (answers, now(table.vera).points("deceit")) == ([403, 200], 6)
