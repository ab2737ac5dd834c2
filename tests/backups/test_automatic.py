import shutil
import sys

from tests.backups.databases import contents
from tests.support.processes import wait_for

# The command, on a day that a file in the data folder names.
WITH_A_CALENDAR = """
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
django.setup()
from campaign.storage.backups import automatic
from campaign.site.cli import main
automatic.LOOK_SECONDS = 0.02
automatic.timezone = SimpleNamespace(now=lambda: datetime.fromisoformat(Path("day").read_text()))
main()
"""


def test_serve_takes_a_backup_before_it_migrates_and_only_then(stopped):
    database, folder = stopped.data / "backchannel.sqlite3", stopped.data / "backups"
    stopped.run("migrate")
    assert not folder.exists()
    stopped.run("migrate", "auth", "zero")
    shutil.rmtree(folder)
    before = contents(database)

    folder.write_text("in the way", encoding="utf-8")
    assert "The database was left as it is" in stopped.run("serve", "--port", "0", status=1)
    assert contents(database) == before

    folder.unlink()
    stopped.start()
    (taken,) = folder.glob("before-upgrade-*")
    assert str(taken) in stopped.output
    assert contents(taken) == before
    assert "auth_group" in contents(database)


def test_a_server_that_runs_for_weeks_keeps_the_last_seven_days(stopped):
    folder = stopped.data / "backups"

    def dawn(day):
        (stopped.data / "next").write_text(f"2031-03-{day:02}", encoding="utf-8")
        (stopped.data / "next").replace(stopped.data / "day")

    def kept():
        return sorted(each.name for each in folder.iterdir())

    dawn(1)
    folder.write_text("in the way", encoding="utf-8")
    stopped.command = (sys.executable, "-c", WITH_A_CALENDAR)
    stopped.start()
    stopped.webs[0].wait_to_print("will be tried again")
    folder.unlink()
    folder.mkdir(exist_ok=True)
    (folder / "mine.backup").touch()

    for day in range(1, 16):
        dawn(day)
        wait_for((folder / f"daily-2031-03-{day:02}.backup").exists, "the day's backup")
    week = [f"daily-2031-03-{day:02}.backup" for day in range(9, 16)]
    wait_for(lambda: kept() == [*week, "mine.backup"], "the oldest to go")
    assert len(contents(folder / week[-1])["campaign_campaign"]) == 5
