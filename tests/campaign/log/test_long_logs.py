"""Undo, search and a value's history read what concerns them, on a database with no statistics."""

from contextlib import contextmanager

import pytest
from django.db import connection

from campaign.log.notes import write_note
from campaign.log.values.edits import remove, set_value, step
from campaign.models import Change, Entry
from campaign.storage import database
from campaign.texts.search.hits import search
from characters.models import Character
from missions.demo.stage import do
from missions.files.reports.operations import file_report
from missions.models import Report
from tests.bench.copies import lengthen_log
from tests.support.table import now
from tests.support.visits import get, post

ENTRIES = 50_000


@pytest.fixture(autouse=True)
def _new_tables(db):
    """Earlier tests leave many dead rows, from which Postgres learns that a page holds none."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("TRUNCATE campaign_entry CASCADE")


@contextmanager
def reading_less_than(rows):
    """Postgres counts the rows that it reads. SQLite counts steps, of which a row takes several."""
    if connection.vendor == "postgresql":
        before = _rows_read()
        yield
        assert _rows_read() - before < rows
        return
    hundreds = []
    connection.connection.set_progress_handler(lambda: hundreds.append(1), 100)
    try:
        yield
    finally:
        connection.connection.set_progress_handler(None, 0)
    assert len(hundreds) * 100 < rows * 5


def _rows_read():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class "
            "WHERE relname LIKE 'campaign%'"
        )
        return cursor.fetchone()[0]


@pytest.mark.slow
def test_neither_undo_nor_a_history_reads_the_whole_log(table):
    for notes in ("The van is red.", "The van is red. Pavel drives.") * 3:
        do(table.jo, set_value, table.vera, "notes", notes)
    for _ in range(30):
        do(table.gm, write_note, "Rain.", "table")
    deceit = table.vera.resources.get(name="deceit")
    for by in (-1, 1):
        do(table.jo, step, deceit, "value", by)
    lengthen_log(table.campaign, ENTRIES)
    edit = Change.objects.to(table.campaign.pk, [table.vera.key], "notes")[1]
    regained = Change.objects.to(table.campaign.pk, [deceit.key], "value").reverse()[0]

    with reading_less_than(ENTRIES):
        assert (
            "Pavel drives" in get(table.jo, "value", "character", table.vera.key, path="notes").text
        )
    with reading_less_than(ENTRIES):
        post(table.jo, "undo", edit.entry.key)
    assert Character.objects.get(pk=table.vera.pk).notes == "The van is red."
    with reading_less_than(ENTRIES):  # it replays the pool's 2,000 changes
        post(table.jo, "undo", regained.entry.key)
    assert now(table.vera).points("deceit") == 6


@pytest.mark.slow
def test_a_withdrawal_does_not_read_the_whole_log(table):
    for _ in range(30):
        do(table.gm, write_note, "Rain.", "table")
    lengthen_log(table.campaign, ENTRIES // 5)
    report = do(table.gm, file_report, Report(title="The Zagreb cable"), "table")

    with reading_less_than(ENTRIES // 20):
        do(table.gm, remove, report)
    assert "Zagreb" not in get(table.jo, "log").text


@pytest.mark.slow
def test_search_reads_the_log_only_as_far_back_as_its_hits(table):
    for _ in range(30):
        do(table.gm, write_note, "Heavy rain.", "table")
    lengthen_log(table.campaign, ENTRIES // 5)
    database.analyse_all()  # as the server does. Postgres sorts a table that it takes for tiny.

    with reading_less_than(ENTRIES // 20):
        (first,) = search(table.jo, ["heavy", "rain"], "entry")
        (second,) = search(table.jo, ["heavy", "rain"], "entry", first.hits[-1].cursor)

    newest = Entry.objects.filter(event="note.written").order_by("-stamp")[:60]
    assert [each.cursor for each in first.hits + second.hits] == [each.stamp for each in newest]
