"""A request that waits for the lock sees all that was done meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from campaign.log.values.edits import set_value
from campaign.log.write import writing
from campaign.people.seats.operations import set_role
from campaign.reading.audiences import GM, TABLE
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, reveal
from tests.support.table import client_for, lay_table
from tests.support.visits import at, get


def overtaken(seat, address, data, by, operation):
    """The POST reaches the lock, and gets it only once `operation` is done."""
    client, waits = client_for(seat, headers={"HX-Request": "true"}), Event()

    def watch(execute, sql, *rest):
        if "FOR UPDATE" in sql or sql.startswith("BEGIN"):  # Postgres's lock, and SQLite's
            waits.set()
        return execute(sql, *rest)

    def send():
        try:
            with connection.execute_wrapper(watch):
                return client.post(address, data)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        with writing(by) as write:
            answer = thread.submit(send)
            assert waits.wait(30)
            operation(write)
        return answer.result()


@pytest.mark.django_db(transaction=True)
def test_renaming_a_dossier_that_has_just_been_hidden_tells_the_table_nothing():
    table = lay_table()
    rusk = do(table.gm, open_dossier, "person", "Rusk", audience=TABLE)
    address = at(table.gm, "value", "dossier", rusk.key) + "?path=name"
    renaming = {"value": "The mole", "initial-value": "Rusk"}

    answer = overtaken(table.gm, address, renaming, table.gm, lambda w: reveal(w, rusk, GM))

    assert answer.status_code == 200
    assert "The mole" in get(table.gm, "log").text
    assert "The mole" not in get(table.jo, "log").text


@pytest.mark.django_db(transaction=True)
def test_what_has_just_been_taken_from_a_seat_is_no_longer_its_to_change():
    table = lay_table()
    deceit = table.vera.resources.get(name="deceit")
    spend = at(table.jo, "step", "resource", deceit.key) + "?path=value"
    do(table.gm, set_role, table.tom, is_gm=True)

    def hand_vera_over(write):
        set_value(write, table.vera, "player", None)

    def demote_tom(write):
        set_role(write, table.tom, is_gm=False)

    assert overtaken(table.jo, spend, {"by": -1}, table.gm, hand_vera_over).status_code == 403
    assert overtaken(table.tom, spend, {"by": -1}, table.gm, demote_tom).status_code == 403
