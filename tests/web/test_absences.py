"""Addresses in a seat's own campaign that lead to nothing."""

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import remove
from campaign.reading.audiences import TABLE, only
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier
from missions.files.reports.operations import file_report
from missions.models import Report
from tests.support.visits import at, get, post

NOTHING = "a" * 12


def for_jo(table, route):
    if route == "report":
        return do(table.gm, file_report, Report(title="The train"), only(table.jo))
    return do(table.gm, open_dossier, "person", "Rusk", audience=only(table.jo))


@pytest.mark.parametrize(("route", "fate"), [("report", "withdrawn"), ("dossier", "shredded")])
def test_only_those_who_knew_a_record_are_told_what_became_of_it(table, route, fate):
    record = for_jo(table, route)

    answer = post(table.gm, "remove", route, record.key, leave=1)

    assert answer["HX-Redirect"] == at(table.gm, f"{route}s")
    for seat in (table.gm, table.jo):
        page = get(seat, route, record.key)
        assert page.status_code == 404
        assert f"This {route} was {fate}" in page.text
        assert at(seat, "log") in page.text
        assert bool(page.context["absence"].undo) == seat.is_gm
    assert get(table.tom, route, record.key).text == get(table.tom, route, NOTHING).text


@pytest.mark.parametrize("route", ["report", "dossier"])
def test_what_was_shown_by_mistake_and_undone_looks_as_if_it_never_was(table, route):
    record = for_jo(table, route)
    do(table.gm, undo, table.last_entry)
    assert get(table.jo, route, record.key).text == get(table.jo, route, NOTHING).text


def test_an_open_page_says_so_at_once_and_comes_back_with_an_undo(table, pushed):
    report = do(table.gm, file_report, Report(title="The train", text="At six."), TABLE)
    pushed.addresses = lambda seat: [report.get_absolute_url()]

    do(table.gm, remove, report)
    assert "This report was withdrawn" in pushed.showing(table.jo)
    do(table.gm, undo, table.last_entry)
    assert "At six." in pushed(table.jo)


def test_a_button_on_an_old_page_is_told_the_same(table):
    report = for_jo(table, "report")
    do(table.gm, remove, report)
    answer = post(table.jo, "pass_report", report.key, to=table.tom.key)
    assert answer.text == "This report was withdrawn. Only the GM can bring it back."


def test_a_removed_opponent_leaves_a_page_that_says_so(table):
    do(table.gm, remove, table.guard)
    assert "This character was removed" in get(table.jo, "sheet", table.guard.key).text


def test_a_page_for_the_gm_leads_a_player_back_to_the_campaign(table):
    page = get(table.jo, "heat")
    assert (page.status_code, page.context["home"]) == (403, at(table.jo, "home"))
