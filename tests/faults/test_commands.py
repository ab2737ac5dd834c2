"""The command line, as a host meets it."""

import re
import shutil
import signal
import socket
import sys
from contextlib import closing

import httpx
import pytest
import segno

from campaign.demo import games_with_demos
from tests.backups.databases import execute
from tests.support.deployment import Deployment
from tests.support.phones import PASSWORD, submit


def with_addresses(*addresses):
    """The command, on a machine that claims to have these addresses. Nothing connects to them."""
    ips = ", ".join(f"ifaddr.IP({address!r}, 24, 'wlan0')" for address in addresses)
    script = (
        "import ifaddr; from campaign.site.cli import main; "
        f"ifaddr.get_adapters = lambda: [ifaddr.Adapter('wlan0', 'wlan0', [{ips}])]; main()"
    )
    return sys.executable, "-c", script


def squares_in(output):
    """1 for black and 0 for white. A square in the terminal's own colours would be neither."""
    colours = {"40": 1, "107": 0}
    rows = (re.findall(r"\033\[(\d+)m  ", line) for line in output.splitlines())
    return [tuple(map(colours.get, row)) for row in rows if row]


@pytest.mark.demo
def test_a_restart_keeps_seats_and_what_they_wrote(deployment, gm, player):
    player.note("Élodie has the négatifs")
    secret_key = (deployment.data / "secret-key").read_text(encoding="utf-8")
    entries = re.findall(r"log/\w{12}/", gm.read("log/"))

    deployment.stop(signal.SIGINT)
    for journal in deployment.data.glob("*.sqlite3-*"):  # a host may copy only the database
        journal.unlink()
    deployment.start()

    assert "Élodie has the négatifs" in player.read("log/")
    assert re.findall(r"log/\w{12}/", gm.read("log/")) == entries != []
    assert (deployment.data / "secret-key").read_text(encoding="utf-8") == secret_key
    stream = player.listen()
    gm.note("As we were")
    stream.until("As we were")


@pytest.mark.demo
def test_serving_the_demo_twice_adds_it_once(deployment):
    links = deployment.demo
    deployment.restart("--demo")
    assert deployment.demo == links
    count = "from campaign.models import Campaign; print(Campaign.objects.count())"
    assert deployment.python(count).strip() == str(len(games_with_demos()))


def test_a_start_prints_nothing_but_its_links(embedded):
    embedded.stop(signal.SIGINT)
    assert [line for line in embedded.output.splitlines() if line and "http://" not in line] == []


def test_lan_prints_a_qr_code_and_no_link_that_only_this_machine_can_open(tmp_path):
    with closing(Deployment(tmp_path, command=with_addresses("127.0.0.1", "192.0.2.7"))) as laptop:
        laptop.start("--lan", "--demo")
        origin = f"http://192.0.2.7:{laptop.ports[0]}"
        assert squares_in(laptop.output) == list(segno.make_qr(origin).matrix_iter(border=2))
        assert set(re.findall(r"http://[^/\s]+", laptop.output)) == {origin}


def test_lan_with_no_network_says_so(sqlite_template, tmp_path):
    shutil.copytree(sqlite_template(False), tmp_path, dirs_exist_ok=True)
    with closing(Deployment(tmp_path, command=with_addresses("127.0.0.1"))) as laptop:
        laptop.start("--lan")
        assert "phones cannot reach it" in laptop.output
        assert "Point a phone" not in laptop.output


def test_a_busy_port_is_named_with_the_remedy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        said = Deployment(tmp_path).run("serve", "--port", port, status=1)
    assert f"Port {port} is in use" in said
    assert "--port" in said


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("UPDATE django_migrations SET name = '9999_later' WHERE id = 1", "A newer release"),
        ("DELETE FROM django_migrations", "Run `backchannel migrate`"),
    ],
)
def test_a_worker_starts_only_on_a_database_of_its_own_release(
    sqlite_template, redis_server, tmp_path, change, advice
):
    data = shutil.copytree(sqlite_template(False), tmp_path / "data")
    execute(data / "backchannel.sqlite3", change)
    (line,) = Deployment(data, redis_url=redis_server.url).run("worker", status=1).splitlines()
    assert advice in line


def test_every_process_stops_when_its_database_is_upgraded(sqlite_template, redis_server, tmp_path):
    data = shutil.copytree(sqlite_template(False), tmp_path / "data")
    with closing(Deployment(data, redis_url=redis_server.url)) as deployment:
        deployment.start()
        later = "INSERT INTO django_migrations VALUES (NULL, 'campaign', '9999_later', 0)"
        execute(data / "backchannel.sqlite3", later)
        for process in (deployment.worker, *deployment.webs):
            process.wait()
            assert "has been upgraded" in process.output


def test_the_owners_link_works_once_and_recover_prints_another(deployment):
    account = {"username": "Control", "password1": PASSWORD, "password2": PASSWORD}
    assert "Control" in submit(deployment.owner_link, **account).raise_for_status().text
    assert httpx.get(deployment.owner_link, trust_env=False).status_code == 404

    said = deployment.run("recover", "Karla", status=1)
    assert "No account is called “Karla”. Accounts: Control." in said

    link = deployment.run("recover", "Control", "--port", str(deployment.ports[0])).strip()
    submit(link, new_password1="a new password", new_password2="a new password").raise_for_status()
    assert httpx.get(link, trust_env=False).status_code == 404
    sign_in = f"{deployment.urls[1]}/sign-in/"
    assert submit(sign_in, username="Control", password="a new password").url.path == "/"
    assert submit(sign_in, username="Control", password=PASSWORD).url.path == "/sign-in/"


@pytest.mark.parametrize(
    ("command", "variables", "advice"),
    [
        ("worker", {}, "A worker needs REDIS_URL"),
        ("serve", {"BACKCHANNEL_URL": "spies.example.org"}, "BACKCHANNEL_URL must look like"),
        ("serve", {"DATABASE_URL": "sqlite:///spies.db"}, "DATABASE_URL must start with postgres"),
    ],
)
def test_a_wrong_setting_gets_one_line_of_advice(tmp_path, command, variables, advice):
    deployment = Deployment(tmp_path)
    deployment.environment |= variables
    (line,) = deployment.run(command, status=1).splitlines()
    assert advice in line
