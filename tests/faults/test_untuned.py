"""Queries are planned well on a database that no host has tuned. Nothing here is timed."""

import json
import sqlite3
from contextlib import closing
from urllib.parse import quote

import psycopg
import pytest

from tests.backups.databases import execute
from tests.support.deployment import Deployment
from tests.support.processes import wait_for

JIT_ABOVE_COST = 100_000  # Postgres's default

COSTS_OF_FINDING_A_SEAT = """
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from campaign.people.seats.operations import found_campaign

seats = [found_campaign(name, "classified", owner=None) for name in "ABCDE"]
with CaptureQueriesContext(connection) as queries:
    Client().get(seats[0].campaign.get_absolute_url())
(sql,) = [each["sql"] for each in queries if "campaign_grant" in each["sql"]]
with connection.cursor() as cursor:
    for table in ("campaign", "seat", "grant", "stateofplay", "houserules", "gamesession"):
        cursor.execute(f"ANALYZE campaign_{table}")
        print(cursor.execute(f"EXPLAIN (FORMAT JSON) {sql}").fetchone()[0][0]["Plan"]["Total Cost"])
"""

SETTINGS_OF_THREE_LOANS = """
from django.db import connection
for _ in range(3):
    with connection.cursor() as cursor:
        print(*(cursor.execute(f"SHOW {name}").fetchone()[0] for name in ("jit", "work_mem")))
    connection.close()
"""

FOUND = """
from campaign.people.seats.operations import found_campaign
found_campaign("Berlin Station", "classified", owner=None)
"""

GROW = """
from campaign.models import Campaign, Seat
campaign = Campaign.objects.first()
Seat.objects.bulk_create(Seat(campaign=campaign, removed=True) for _ in range(500))
"""


@pytest.fixture
def new_postgres(migrated_postgres, tmp_path_factory):
    """Its tables are left alone by autovacuum, which could otherwise pass a test for us."""
    data = tmp_path_factory.mktemp("data")
    with closing(Deployment(data, database_url=migrated_postgres)) as deployment:
        for (table,) in ask(deployment, "SELECT relname FROM pg_stat_user_tables"):
            ask(deployment, f"ALTER TABLE {table} SET (autovacuum_enabled = off)")
        yield deployment


@pytest.fixture(params=["sqlite", "postgres"])
def new(request, tmp_path_factory):
    if request.param == "postgres":
        yield request.getfixturevalue("new_postgres")
    else:
        with closing(Deployment(tmp_path_factory.mktemp("data"))) as deployment:
            yield deployment


@pytest.fixture(scope="module")
def demos(sqlite_template, tmp_path_factory):
    """A backup and archives, from a database that has never been analysed."""
    source, folder = Deployment(sqlite_template(True)), tmp_path_factory.mktemp("demos")
    source.run("backup", folder / "demos.backup")
    source.run("export", "--all", folder / "archives")
    return {"restore": folder / "demos.backup", "import": min((folder / "archives").iterdir())}


def ask(deployment, statement):
    if url := deployment.environment["DATABASE_URL"]:
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None
    return execute(deployment.data / "backchannel.sqlite3", statement)


def planner_knows_size_of(deployment, table):
    if deployment.environment["DATABASE_URL"]:
        believed = f"SELECT reltuples FROM pg_class WHERE relname = '{table}'"
    elif ask(deployment, "SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'"):
        believed = f"SELECT max(CAST(stat AS INTEGER)) FROM sqlite_stat1 WHERE tbl = '{table}'"
    else:
        return False
    return ask(deployment, believed) == ask(deployment, f"SELECT count(*) FROM {table}") != [(0,)]


def test_finding_a_seat_is_cheap_while_only_some_tables_are_analysed(new_postgres):
    costs = [json.loads(each) for each in new_postgres.python(COSTS_OF_FINDING_A_SEAT).split()]
    assert max(costs) < JIT_ABOVE_COST / 4, costs


def test_our_connections_have_no_jit_and_keep_the_hosts_own_options(new_postgres):
    assert ask(new_postgres, "SHOW jit") == [("on",)]
    new_postgres.environment["DATABASE_URL"] += "?options=" + quote("-c work_mem=7MB")
    assert new_postgres.python(SETTINGS_OF_THREE_LOANS).splitlines() == ["off 7MB"] * 3


@pytest.mark.parametrize("command", ["import", "restore"])
def test_statistics_are_fresh_after_rows_arrive_in_bulk(new, demos, command):
    new.run(command, demos[command])
    for table in ("campaign_campaign", "campaign_entry", "campaign_change"):
        assert planner_knows_size_of(new, table), table


def test_a_server_analyses_the_small_tables_that_autovacuum_passes_over(new_postgres):
    new_postgres.python(FOUND)
    new_postgres.start()
    wait_for(lambda: planner_knows_size_of(new_postgres, "campaign_stateofplay"), "statistics")


@pytest.mark.demo
def test_sqlite_is_analysed_as_it_grows_and_open_connections_find_out(embedded):
    wait_for(lambda: planner_knows_size_of(embedded, "campaign_entry"), "the first statistics")
    # Only statistics can tell that the index on accounts is of no use, as no seat has one.
    query = "EXPLAIN QUERY PLAN SELECT * FROM campaign_seat WHERE campaign_id = 1 AND user_id = 1"
    with closing(sqlite3.connect(embedded.data / "backchannel.sqlite3", cached_statements=0)) as db:

        def index_used():
            db.execute("SELECT count(*) FROM campaign_seat").fetchall()
            return db.execute(query).fetchone()[-1]

        before = index_used()
        embedded.python(GROW)
        wait_for(lambda: planner_knows_size_of(embedded, "campaign_seat"), "fresh statistics")
        wait_for(lambda: index_used() != before, "another plan")


def test_a_table_analysed_in_the_middle_of_a_bulk_write_is_analysed_again(new_postgres):
    new_postgres.python(FOUND)
    with psycopg.connect(new_postgres.environment["DATABASE_URL"]) as writer:
        writer.execute(
            "INSERT INTO campaign_wrongpassword (folded, at)"
            " SELECT n, now() FROM generate_series(1, 5000) n"
        )
        ask(new_postgres, "ANALYZE campaign_wrongpassword")
    new_postgres.start()
    wait_for(lambda: planner_knows_size_of(new_postgres, "campaign_wrongpassword"), "statistics")
