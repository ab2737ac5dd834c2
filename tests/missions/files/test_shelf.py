"""What Files shows, and what it leaves out until it is wanted."""

import re

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.people.seats.operations import add_seat
from campaign.reading.audiences import GM, TABLE, only
from missions.demo.stage import do, enlist
from missions.files.dossiers.operations import open_dossier
from missions.files.reports.operations import file_report
from missions.files.shelf import NEWEST
from missions.models import Cover, Report
from missions.tradecraft.covers.operations import add_cover
from tests.support.table import client_for
from tests.support.visits import at, flowing, get, post

pytestmark = pytest.mark.django_db


def offers(seat, route):
    return f'href="{at(seat, route)}"' in get(seat, "files").text


def test_a_players_files_hold_their_newest_reports_and_count_what_they_know(table):
    assert "is kept here" in get(table.jo, "files").text
    for number in range(NEWEST + 1):
        do(table.gm, file_report, Report(title=f"Cable {number}"), only(table.jo))
    do(table.gm, file_report, Report(title="For Tom"), only(table.tom))
    do(table.gm, open_dossier, "person", "Rusk", audience=TABLE)
    do(table.gm, open_dossier, "person", "Kestrel")

    page = get(table.jo, "files")
    assert [each.title for each in page.context["reports"]] == [f"Cable {n}" for n in (3, 2, 1)]
    assert "All reports <small>4</small>" in flowing(page)
    assert "People and places <small>1</small>" in flowing(page)


def test_a_players_notes_are_under_files_alone(table):
    notes = at(table.jo, "notes", table.vera.key)

    page = get(table.jo, "notes", table.vera.key)
    assert f'{at(table.jo, "files")}" aria-current="page"' in flowing(page)
    for route in ("sheet", "options"):
        assert f'href="{notes}"' not in get(table.jo, route, table.vera.key).text
        assert f'href="{notes}"' in get(table.gm, route, table.vera.key).text


def test_the_notes_of_a_dead_agent_stay_in_reach_and_someone_with_no_agent_has_none(table):
    def listed(seat):
        return re.findall(r"/characters/(\w+)/notes/", get(seat, "files").text)

    do(table.gm, set_value, table.vera, "status", "dead")
    heir = enlist(table.jo, "Impostor", "Ida")
    assert listed(table.jo) == [table.vera.key, heir.key]
    assert get(table.jo, "notes", table.vera.key).status_code == 200
    assert listed(do(table.campaign, add_seat, "Ann")) == []


def test_covers_appear_for_those_who_know_of_one(table):
    def offered():
        return [offers(seat, "covers") for seat in (table.gm, table.jo, table.tom)]

    assert offered() == [False, False, False]
    cover = do(table.jo, add_cover, table.vera, "Dr Lenz", audience=GM)
    assert offered() == [True, True, False]
    do(table.jo, remove, cover)
    assert offered() == [False, False, False]


def test_the_first_cover_is_taken_from_a_sheet(table):
    address = f"{at(table.gm, 'add_cover')}?agent={table.miles.key}"
    client = client_for(table.gm, headers={"HX-Request": "true"})

    assert address in get(table.gm, "options", table.miles.key).text
    assert client.get(address).context["form"]["agent"].value() == table.miles.key
    answer = client.post(address, {"agent": table.miles.key, "name": "Lenz", "audience": TABLE})
    assert answer["HX-Redirect"] == Cover.objects.get().get_absolute_url()


def test_heat_appears_once_it_is_raised_and_stays_when_it_cools(table):
    ring = do(table.gm, open_dossier, "organisation", "The Ring", audience=TABLE)

    def in_use():
        page = get(table.gm, "dossier", ring.key).text
        assert ("Raise its heat" in page) != (f'id="heat-{ring.key}"' in page)
        assert ("Raise its heat" in page) != offers(table.gm, "heat")
        return offers(table.gm, "heat")

    assert not in_use()
    post(table.gm, "step_heat", ring.key, by="1")
    do(table.gm, undo, table.last_entry)
    assert not in_use()
    for by in ("1", "-1"):
        post(table.gm, "step_heat", ring.key, by=by)
        assert in_use()


def test_a_new_report_asks_three_things_and_unfolds_only_for_an_error(table):
    page = get(table.gm, "file_report")
    form = page.context["form"]
    assert [each.name for each in form.usual_fields] == ["title", "text", "to"]
    assert '<details class="more">' in page.text

    assert '<details class="more">' in post(table.gm, "file_report", title="", grade="C").text
    refused = post(table.gm, "file_report", title="A call", grade="C", about="Nobody")
    assert '<details class="more" open>' in refused.text
