"""Files that must be refused, or must not be harmed."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.backups.databases import contents, execute
from tests.support.deployment import MANAGE, Deployment

LATER = "INSERT INTO django_migrations VALUES (999, 'missions', '0099_later', '2099-01-01')"


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def overwrite_a_page(path):
    ((page,),) = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'campaign_entry'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


SPOILT = {
    "is empty": cut(0),
    "cut short: it has only 50 bytes": cut(50),
    "cut short: it has": cut(-1),
    "is damaged": overwrite_a_page,
    "invalid foreign key": lambda path: execute(path, "DELETE FROM campaign_campaign"),
    "is not a backup": lambda path: path.write_text('{"format": 1}', encoding="utf-8"),
    "did not make it": lambda path: (path.unlink(), execute(path, "CREATE TABLE bookmarks (a)")),
    "from a newer release": lambda path: execute(path, LATER),
    "No such file": lambda path: path.unlink(),
}


def everything_in(folder):
    files = (each for each in folder.rglob("*") if each.name != "lock")
    return {each: each.is_dir() or each.read_bytes() for each in files}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(stopped, backup, tmp_path, cause):
    SPOILT[cause](path := shutil.copy(backup, tmp_path / "bad.backup"))
    before = everything_in(stopped.data)
    (line,) = stopped.run("restore", path, "--replace", status=1).splitlines()
    assert cause in line
    assert everything_in(stopped.data) == before


def test_a_damaged_database_can_be_replaced_and_is_kept(stopped, backup):
    database = stopped.data / "backchannel.sqlite3"
    overwrite_a_page(database)
    damaged = database.read_bytes()
    stopped.run("restore", backup, "--replace")
    assert contents(database) == contents(backup)
    assert [each.read_bytes() for each in stopped.data.glob("backups/*/*.sqlite3")] == [damaged]


def test_a_backup_can_come_by_standard_input(backup, tmp_path):
    environment = os.environ | Deployment(tmp_path).environment
    subprocess.run(
        [*MANAGE, "restore", "-"], input=backup.read_bytes(), env=environment, check=True
    )
    assert contents(tmp_path / "backchannel.sqlite3") == contents(backup)


def test_a_backup_replaces_nothing_but_a_backup(stopped, backup):
    stopped.run("restore", backup, "--replace")
    for name in ("backchannel.sqlite3", "secret-key"):
        assert "will not be replaced" in stopped.run("backup", name, status=1)
    assert "is a folder" in stopped.run("backup", ".", status=1)
    assert "standard output" in stopped.run("backup", "-", status=1)
    assert "no folder" in stopped.run("backup", "nowhere/a.backup", status=1)
    execute(earlier := shutil.copy(backup, stopped.data), "DELETE FROM campaign_foldedtext")
    stopped.run("backup", earlier)
    assert contents(earlier) == contents(backup)


def test_an_empty_server_does_not_replace_a_good_backup(backup, tmp_path):
    path = shutil.copy(backup, tmp_path / "good.backup")
    assert "no accounts or campaigns" in Deployment(tmp_path).run("backup", path, status=1)
    assert path.read_bytes() == backup.read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size to set")
def test_a_full_disk_leaves_the_earlier_backup_whole(stopped, backup, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    path = shutil.copy(backup, folder / "spies.backup")
    limited = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)); "
        "from campaign.site.cli import main; main()"
    )
    stopped.command = (sys.executable, "-B", "-c", limited)
    assert "No backup was made" in stopped.run("backup", path, status=1)
    assert everything_in(folder) == {path: backup.read_bytes()}


def test_a_database_from_a_newer_release_is_not_served_but_can_be_gone_back_from(stopped, backup):
    execute(stopped.data / "backchannel.sqlite3", LATER)
    assert "A newer release" in stopped.run("serve", "--port", "0", status=1)
    stopped.run("restore", backup, "--replace")
    stopped.start()
