import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import limits
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry, Slip
from campaign.reading.audiences import GM, TABLE, only
from missions.demo.stage import act, brief, do
from missions.files.dossiers.operations import open_dossier, reveal, tie
from missions.files.reports.operations import expose, file_report, pass_on
from missions.models import Report
from tests.support.crawl import pages_of
from tests.support.visits import at, get, post, slips_of


@pytest.fixture
def rusk(table):
    return do(table.gm, open_dossier, "person", "Major Rusk")


def put_away_all(seat):
    keys = re.findall(r'data-slips="([^"]+)"', get(seat, "rules").text)
    return post(seat, "put_away_slips", slips=" ".join(keys))


def test_a_reveal_raises_a_slip_for_those_who_did_not_know(table, rusk, pushed):
    do(table.gm, reveal, rusk, only(table.jo))
    assert re.search(rf'href="{rusk.get_absolute_url()}".*Major Rusk', pushed(table.jo), re.S)
    assert pushed(table.tom) == ""
    put_away_all(table.jo)

    do(table.gm, reveal, rusk, TABLE)
    slips = [slips_of(seat) for seat in (table.gm, table.jo, table.tom)]
    assert slips == [[], [], ["Revealed Major Rusk"]]


def test_each_way_of_telling_a_player_raises_one(table, rusk):
    gm, jo = table.gm, table.jo
    ring = do(gm, open_dossier, "organisation", "The Ring", audience=TABLE)
    do(table.tom, reveal, do(table.tom, open_dossier, "place", "The mill"), TABLE)
    do(gm, reveal, do(gm, tie, rusk, "runs", ring), TABLE)  # nobody knows Rusk, so nor this
    assert slips_of(jo) == ["Revealed The mill", "Now on file The Ring"]
    do(gm, reveal, rusk, TABLE)
    put_away_all(jo)

    do(gm, reveal, do(gm, tie, rusk, "fears", ring), TABLE)
    brief(gm, {"title": "Orchard", "objective": "Get the plans."})
    do(table.tom, pass_on, do(gm, file_report, Report(title="A call"), only(table.tom)), only(jo))
    do(gm, expose, do(gm, file_report, Report(title="A lie", false=True), TABLE))
    assert slips_of(jo) == [
        "Exposed as false A lie",
        "Report passed on A call",
        "Briefing Orchard",
        "Revealed Major Rusk fears The Ring",
    ]


def test_a_slip_follows_a_rename_and_goes_with_what_it_tells_of(table, rusk, pushed):
    pushed.addresses = lambda seat: [at(seat, "rules")]
    do(table.gm, reveal, rusk, TABLE)
    do(table.gm, set_value, rusk, "name", "Colonel Rusk")
    assert "Colonel Rusk" in pushed.showing(table.jo)
    do(table.gm, reveal, rusk, only(table.tom))
    assert "Rusk" not in pushed.showing(table.jo)
    do(table.gm, remove, rusk)
    assert "Rusk" not in pushed.showing(table.tom)


@pytest.mark.slow
def test_an_undone_reveal_leaves_no_trace_and_a_slip_that_was_put_away_stays_so(table, rusk):
    before = pages_of(table.tom)
    do(table.gm, reveal, rusk, TABLE)
    put_away_all(table.jo)
    do(table.gm, undo, table.last_entry)
    assert pages_of(table.tom) == before
    do(table.gm, undo, table.last_entry)
    assert (slips_of(table.jo), slips_of(table.tom)) == ([], ["Revealed Major Rusk"])


def test_a_seat_puts_away_only_its_own_slips_and_only_those_that_it_saw(table, rusk):
    do(table.gm, reveal, rusk, TABLE)
    every = " ".join(Slip.objects.values_list("key", flat=True))
    do(table.gm, reveal, rusk, GM)
    do(table.gm, reveal, rusk, only(table.jo))
    entries = Entry.objects.count()
    for seat in (table.gm, table.jo, table.jo):
        assert post(seat, "put_away_slips", slips=every).status_code == 200
    waiting = Slip.objects.filter(put_away=False).values_list("audience", flat=True)
    assert (list(waiting), Entry.objects.count()) == ([table.tom.key, table.jo.key], entries)


def test_older_slips_come_up_as_a_pageful_is_put_away(table):
    for number in range(limits.SLIPS + 1):
        do(table.gm, open_dossier, "person", f"Clerk {number}", audience=only(table.jo))
    assert len(slips_of(table.jo)) == limits.SLIPS
    put_away_all(table.jo)
    assert slips_of(table.jo) == ["Now on file Clerk 0"]


def test_a_waiting_slip_costs_no_query_when_a_character_changes(table, rusk):
    do(table.gm, reveal, rusk, TABLE)
    slips_of(table.jo)
    do(table.jo, set_value, table.vera, "name", "Nadia")
    with CaptureQueriesContext(connection) as queries:
        assert slips_of(table.jo) == ["Revealed Major Rusk"]
    assert not [each for each in queries if re.search("_slip|_dossier", each["sql"])]


def test_the_newer_of_a_result_and_a_slip_has_the_place_above_the_tabs(table, rusk, pushed):
    pushed.addresses = lambda seat: [at(seat, "sheet", table.vera.key)]

    def result_shows():
        return "last-roll newest" in pushed.showing(table.jo)

    act(table.jo, table.vera, "roll", "1 1 1", subject="Sincerity", way="skill")
    assert result_shows()
    do(table.gm, reveal, rusk, TABLE)
    assert not result_shows()
    put_away_all(table.jo)
    assert result_shows()
    do(table.gm, open_dossier, "place", "The mill", audience=TABLE)
    act(table.jo, table.vera, "roll", "1 1 1", subject="Sincerity", way="skill")
    assert result_shows()
