"""Backing up, restoring and moving real servers."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest

from tests.backups.databases import PICTURE, contents, execute
from tests.support.deployment import Deployment
from tests.support.phones import PASSWORD, submit


@pytest.fixture
def empty_postgres(tmp_path_factory, postgres, redis_server):
    data, url = tmp_path_factory.mktemp("data"), postgres.url(postgres.create_database())
    with closing(Deployment(data, database_url=url, redis_url=redis_server.url)) as deployment:
        yield deployment


@pytest.mark.demo
def test_a_backup_taken_during_play_is_of_one_moment(deployment, player, tmp_path):
    path = tmp_path / "play.backup"
    player.note("Move 0")
    with ThreadPoolExecutor() as threads:
        taken = threads.submit(deployment.run, "backup", path)
        for move in count(1):
            assert player.post("log/note/", to="table", text=f"Move {move}").status_code in (
                200,
                429,
            )
            if taken.done():
                break
        taken.result()

    # One write changes all three tables, which are copied at different times.
    held = contents(path)
    moves = [
        set(re.findall(r"move \d+", str(held[table]).lower()))
        for table in ("campaign_entry", "campaign_foldedtext")
    ]
    assert moves[0] == moves[1] > {"move 0"}
    newest = max(each["stamp"] for each in held["campaign_entry"])
    assert newest <= max(each["stamp"] for each in held["campaign_campaign"])
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


@pytest.mark.demo
def test_a_restore_waits_for_a_stop_and_a_flag_and_can_be_taken_back(deployment, player, tmp_path):
    path = tmp_path / "monday.backup"
    player.note("Monday")
    deployment.run("backup", path)
    player.note("Tuesday")

    assert "is running" in deployment.run("restore", path, "--replace", status=1)
    deployment.stop()
    assert "add --replace" in deployment.run("restore", path, status=1)
    kept = deployment.run("restore", path, "--replace").split()[-1]
    deployment.start()

    player.note("Wednesday")
    log = player.read("log/")
    assert ("Monday" in log, "Tuesday" in log, "Wednesday" in log) == (True, False, True)
    assert "Tuesday" in str(contents(kept)["campaign_entry"])


@pytest.mark.demo
def test_a_server_moves_to_postgres_with_accounts_and_seats(
    embedded, phone, empty_postgres, tmp_path
):
    gm, player = phone(embedded.demo.gm), phone(embedded.demo.player)
    account = {"username": "Control", "password1": PASSWORD, "password2": PASSWORD}
    submit(embedded.owner_link, **account).raise_for_status()
    player.note("Élodie has the négatifs 🎞")
    embedded.python(PICTURE)
    embedded.stop()
    embedded.run("backup", tmp_path / "laptop.backup")

    host = empty_postgres
    assert "5 campaigns and 1 account." in host.run("restore", tmp_path / "laptop.backup")
    host.run("backup", tmp_path / "host.backup")
    assert contents(tmp_path / "host.backup") == contents(tmp_path / "laptop.backup")

    host.ports[0] = embedded.ports[0]
    host.start()
    assert "Élodie has the négatifs 🎞" in player.read("log/")
    assert player.get("gm/").status_code in (403, 404)
    stream = player.listen()
    gm.end_mission()
    gm.write("mission/start/")
    gm.note("New premises")
    stream.until("New premises")
    assert submit(f"{host.urls[1]}/sign-in/", username="Control", password=PASSWORD).url.path == "/"
    assert "owner's account" not in host.output


def test_an_older_backup_is_brought_forward_and_so_is_an_older_postgres(
    stopped, empty_postgres, tmp_path
):
    stopped.run("migrate", "auth", "zero")
    stopped.run("backup", old := tmp_path / "old.backup")
    before = old.read_bytes()
    assert "auth_group" not in contents(old)

    stopped.run("restore", old, "--replace")
    assert execute(stopped.data / "backchannel.sqlite3", "SELECT * FROM auth_group") == []
    empty_postgres.run("restore", old)
    assert old.read_bytes() == before

    empty_postgres.run("migrate", "auth", "zero")
    shutil.rmtree(empty_postgres.data / "backups")
    empty_postgres.run("migrate")
    (taken,) = (empty_postgres.data / "backups").iterdir()
    assert contents(taken) == contents(old)


def test_a_row_that_postgres_refuses_leaves_it_as_it_was(backup, migrated_postgres, tmp_path):
    host = Deployment(tmp_path, database_url=migrated_postgres)
    host.run("restore", backup)
    odd = shutil.copy(backup, tmp_path / "odd.backup")
    execute(odd, "UPDATE campaign_campaign SET name = 'Another'")
    execute(odd, "UPDATE missions_mission SET key = key || key")

    assert "value too long" in host.run("restore", odd, "--replace", status=1)
    host.run("backup", after := tmp_path / "after.backup")
    assert contents(after) == contents(backup)


def test_a_restore_waits_for_a_worker_too(backup, sqlite_template, redis_server, tmp_path):
    data = shutil.copytree(sqlite_template(False), tmp_path / "data")
    with closing(Deployment(data, redis_url=redis_server.url)) as deployment:
        deployment.start_worker()
        assert "is running" in deployment.run("restore", backup, status=1)
