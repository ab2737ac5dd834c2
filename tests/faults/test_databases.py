"""The database goes away, or cannot write. A limit on file size stands for a full disk."""

import shutil
from contextlib import closing

import pytest

from tests.faults.disks import full_disk, needs_prlimit
from tests.support.deployment import Deployment
from tests.support.phones import at_once
from tests.support.processes import wait_for
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="module")
def own_postgres():
    """Not the one that other tests are connected to."""
    with Postgres().running() as server:
        yield server


@pytest.fixture(scope="module")
def hosted(own_postgres, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    redis, url = Redis(data), own_postgres.url(own_postgres.create_database())
    redis.start()
    try:
        with closing(Deployment(data, database_url=url, redis_url=redis.url)) as deployment:
            deployment.run("migrate")
            deployment.start()
            yield deployment
    finally:
        redis.stop()


def send_until_saved(phone, text, key):
    def saved():
        status = phone.post("log/note/", to="table", key=key, text=text).status_code
        assert status in (200, 503)
        return status == 200

    wait_for(saved, "the database to be back")


def until_well(deployment):
    for place in (0, 1):
        wait_for(lambda place=place: deployment.health(place)[0] == 200, "a healthy server")


def test_play_goes_on_after_postgres_restarts(hosted, own_postgres, phone):
    demo = hosted.new_demo()
    gm, player = phone(demo.gm), phone(demo.player)
    stream = player.listen()
    at_once(*[lambda: gm.read("log/")] * 4)  # so that the pool has several connections to lose
    gm.note("Before the cut")

    own_postgres.stop()
    refused, page, health = at_once(
        lambda: gm.post("log/note/", to="table", key="in-the-cut", text="During the cut"),
        lambda: player.get("log/"),
        hosted.health,
    )
    own_postgres.start()
    for answer in (refused, page):
        assert (answer.status_code, "database is down" in answer.text) == (503, True)
    assert health == (503, {"database": False, "redis": True})

    send_until_saved(gm, "During the cut", "in-the-cut")
    stream.until("During the cut")
    until_well(hosted)
    log = player.read("log/")
    assert (log.count("Before the cut"), log.count("During the cut")) == (1, 1)
    gm.end_mission()
    gm.write("mission/start/")
    wait_for(lambda: "drafted: Operation" in gm.read("log/"), "the worker's briefing")


@needs_prlimit
def test_a_write_that_postgres_cannot_make_is_not_called_saved(hosted, own_postgres, phone):
    gm = phone(hosted.new_demo().gm)
    gm.note("While there was room")
    backends = "SELECT pid FROM pg_stat_activity WHERE datname LIKE 'backchannel%'"
    for (pid,) in own_postgres.execute(backends):
        own_postgres.spawn(shutil.which("prlimit"), f"--pid={pid}", "--fsize=0").wait()

    refused = gm.post("log/note/", to="table", key="no-room-left", text="When there was none")
    assert (refused.status_code, "may not have been saved" in refused.text) == (503, True)
    own_postgres.server.wait_to_print("File too large")

    send_until_saved(gm, "When there was none", "no-room-left")  # Postgres restarts by itself
    until_well(hosted)
    log = gm.read("log/")
    assert (log.count("While there was room"), log.count("When there was none")) == (1, 1)


@needs_prlimit
def test_a_write_that_sqlite_cannot_make_is_refused_in_those_words(embedded, phone):
    gm = phone(embedded.new_demo().gm)
    stream = gm.listen()
    gm.note("While there was room")
    stream.until("While there was room")

    with full_disk(embedded.webs[0]):
        refused = gm.post("log/note/", to="table", key="no-room-left", text="When there was none")
        log = gm.read("log/")
    assert refused.status_code == 507
    assert "cannot write to its disk, which may be full, so that was not saved" in refused.text
    assert ("While there was room" in log, "When there was none" in log) == (True, False)
    assert "disk I/O error" in embedded.output

    assert "Already-Applied" not in gm.note("Room again", key="no-room-left").headers
    assert len(stream.until("Room again")) == 1
    assert embedded.health() == (200, {"database": True})
