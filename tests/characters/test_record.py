import csv
import re
from io import StringIO

import pytest

from campaign.calendar.dates import DAY
from campaign.calendar.operations import end_session, start_session
from campaign.house.operations import set_table
from campaign.log.undo import undo
from campaign.log.values.edits import set_value, step
from campaign.models import Change, Entry
from campaign.reading.audiences import GM, TABLE
from characters.models import Wound
from characters.record.spreadsheet import as_text
from characters.standing.operations import refill
from characters.time.operations import pass_time
from missions.demo.stage import do
from tests.support.table import client_for, insist, lay_any_table
from tests.support.visits import flowing, get


def figures(seat, name="Vera"):
    record = get(seat, "team_record").context["record"]
    cells = {row.period.name: row.cells[record.names.index(name)] for row in record.rows}
    return {
        period: [f"{heading.label} {words}" for heading, words in cell.lines] + cell.downtime
        for period, cell in cells.items()
    }


def test_each_session_and_the_time_after_it_add_up_what_still_stands(table):
    gm, vera = table.gm, table.vera
    do(gm, set_table, "cool", True)
    wound, deceit = vera.wounds.get(), vera.resources.get(name="deceit")
    do(gm, start_session, [])
    do(gm, set_value, wound, "level", 2)
    do(table.jo, step, deceit, "value", -1)
    do(table.jo, step, vera.resources.get(name="insight"), "value", -1)
    do(gm, step, vera.resources.get(name="cool"), "value", 1)
    do(gm, end_session, "")
    do(gm, step, wound, "level", -1)
    do(gm, lambda write: refill(write.entry("mission.ended", "It", "ends", audience=TABLE)))

    def advance(write):
        draft = write.entry("agent.advanced", vera, "trains", audience=TABLE)
        draft.add(deceit, "maximum", 1)  # the point that comes with it is not earned
        draft.add(vera.resources.get(name="cool"), "value", -1)

    do(gm, advance)
    do(gm, start_session, [])
    do(gm, step, wound, "level", 1)
    assert figures(table.tom)["Session 2"] == ["Harm 1 taken"]
    do(gm, undo, table.last_entry)

    assert figures(table.tom) == {
        "Session 1": ["Harm 2 taken", "Cool 1 earned", "Mission Points 2 spent"],
        "After session 1": ["Harm 1 healed", "Cool 1 spent", "trains"],
        "Session 2": [],
    }
    between = get(table.tom, "team_record").context["record"].rows[1].period
    cell = get(table.tom, "record_cell", vera.key, **{"in": between.key})
    assert flowing(cell).count("Vera trains") == 1
    page = flowing(get(table.tom, "team_record"))
    assert "<b>Vera</b> <small>2 taken, 1 healed</small>" in page
    links = re.findall(r'href="([^"]+\?in=[^"]+)"', page)
    behind = [client_for(table.tom).get(each).context["steps"] for each in links]
    assert [len(steps) for steps in behind] == [2, 4]
    assert all(each.entry_key for steps in behind for each in steps)

    do(gm, undo, table.last_entry)
    assert figures(table.tom)["Session 2"] == ["Harm 1 taken"]


def test_undoing_a_hit_takes_away_the_healing_that_followed_it(table):
    gm, wound = table.gm, table.vera.wounds.get()
    do(gm, set_table, "time_heals", True)
    do(gm, start_session, [])
    do(gm, step, wound, "level", 1)
    do(gm, step, wound, "level", 1)
    second_hit = table.last_entry
    do(gm, end_session, "")
    do(gm, pass_time, 7 * DAY)
    assert figures(table.tom)["After session 1"] == ["Harm 2 healed"]

    insist(gm, second_hit)
    assert figures(table.tom) == {
        "Session 1": ["Harm 1 taken"],
        "After session 1": ["Harm 1 healed"],
    }


def test_what_a_player_could_not_see_leaves_their_record_as_it_was(table):
    gm, state = table.gm, table.campaign.state

    def seen():
        page = get(table.jo, "team_record").text
        return re.sub(r'data-digest="\w*"', "", page), get(table.jo, "download_record").content

    do(gm, step, table.vera.wounds.get(), "level", 1)
    before = seen()
    do(gm, set_value, state, "sheets_closed", True)
    do(gm, step, Wound.objects.get(character=table.miles), "level", 1)
    do(gm, lambda write: write.entry("downtime.approved", table.vera, "is watched", audience=GM))
    assert get(table.jo, "team_record").context["record"].names == ["Vera"]
    assert get(table.jo, "record_cell", table.miles.key, **{"in": "start"}).status_code == 404
    do(gm, set_value, state, "sheets_closed", False)

    assert seen() == before
    assert figures(gm, "Miles") == {"So far": ["Harm 1 taken"]}
    assert figures(gm) == {"So far": ["Harm 1 taken", "is watched"]}


def test_the_csv_keeps_names_as_text_and_their_accents(table):
    do(table.gm, set_value, table.vera, "name", "=Élodie 李")
    do(table.gm, step, table.vera.wounds.get(), "level", 1)
    file = get(table.jo, "download_record").content
    assert file.startswith(b"\xef\xbb\xbf")
    first, _ = csv.DictReader(StringIO(file.decode("utf-8-sig")))
    assert (first["Agent"], first["Harm taken"], first["Harm healed"]) == ("'=Élodie 李", "1", "0")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (" \t=1+1", "'=1+1"),
        ("\r\n@SUM(A1)", "'@SUM(A1)"),
        ("Jo\n+1", "Jo +1"),
        ("Jo;-1", "Jo;'-1"),
        ('"=1', "'\"=1"),
        ("Jean-Luc, Łukasz", "Jean-Luc, Łukasz"),
    ],
)
def test_nothing_typed_starts_a_formula(typed, written):
    assert as_text(typed) == written


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["classified", "top_secret", "subterfuge", "rhand", "percentile"])
def test_every_game_has_a_record(game):
    table = lay_any_table(game)
    do(table.gm, start_session, [])
    wound = table.vera.wounds.first()
    if wound:
        do(table.gm, step, wound, "level", 1)
    assert [each[-7:] for each in figures(table.jo)["Session 1"]] == ["1 taken"] * bool(wound)
    assert "Luck" not in get(table.jo, "download_record").text
    if wound:
        do(table.gm, step, wound, "level", 1)
        do(table.gm, undo, table.last_entry)
        assert [each[-7:] for each in figures(table.jo)["Session 1"]] == ["1 taken"]


def test_a_long_record_shows_its_latest_sessions_and_totals_for_all(table, monkeypatch):
    monkeypatch.setattr("characters.record.projections.SESSIONS", 2)
    deceit = table.vera.resources.get(name="deceit")
    for _ in range(4):
        do(table.gm, start_session, [])
        do(table.jo, step, deceit, "value", -1)
        do(table.gm, end_session, "")

    def shown(**query):
        record = get(table.jo, "team_record", **query).context["record"]
        ((_, spent),) = record.totals[record.names.index("Vera")].lines
        return [row.period.number for row in record.rows], spent

    assert shown() == ([3, 4], "4 spent")
    assert "?whole=1" in get(table.jo, "team_record").text
    assert shown(whole=1) == ([1, 2, 3, 4], "4 spent")
    insist(table.gm, Change.objects.to(table.campaign.pk, [deceit.key], "value")[0].entry)
    assert shown() == ([3, 4], "3 spent")
    insist(table.gm, Entry.objects.latest("stamp"))
    assert shown() == ([3, 4], "4 spent")
