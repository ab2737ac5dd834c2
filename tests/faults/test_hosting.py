"""The compose file's set-up, behind the HTTPS proxy that docs/hosts/hosting.md gives."""

import os
import re
import shutil
from http.client import HTTPConnection

import httpx
import pytest

from campaign import limits
from campaign.web.addresses import printed_origin
from tests.support.compose import COMPOSE, DOCKERFILE, SERVICES, Stack, swapped
from tests.support.deployment import CHECKOUT, NEW_DEMO
from tests.support.environment import find_nginx
from tests.support.nginx import certify, nginx
from tests.support.processes import PATIENCE, free_port, wait_for

LASTING = [name for name, service in SERVICES.items() if "restart" in service]


def documented_proxy(folder, port, behind):
    manual = (CHECKOUT / "docs" / "hosts" / "hosting.md").read_text(encoding="utf-8")
    swaps = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/spies.example.org": folder,
        "127.0.0.1:8000": f"127.0.0.1:{behind}",
    }
    server = swapped(re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1], swaps)
    return nginx(folder, f"events {{}} http {{ {server} }}", port)


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    if not find_nginx():
        pytest.skip("nginx is not installed")
    for program in ("openssl", "pg_isready", "redis-cli", "redis-server", "wget"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    port, proxy = free_port(), tmp_path_factory.mktemp("proxy")
    url = f"https://127.0.0.1:{port}"
    with Stack(tmp_path_factory.mktemp("compose"), BACKCHANNEL_URL=url) as stack:
        stack.url, stack.trust = url, certify(proxy)
        stack.up()
        stack.inner = f"http://127.0.0.1:{stack.ports['nginx']}"
        with documented_proxy(proxy, port, stack.ports["nginx"]):
            yield stack
        for process in (*stack.webs, stack.worker):
            assert "Traceback" not in process.output


@pytest.fixture(scope="module")
def links(stack):
    code = NEW_DEMO.format(game="impossible_missions", build="build")
    return stack.run("web", "backchannel", "shell", "--no-imports", "--command", code).split()


@pytest.fixture
def seats(stack, links, phone):
    """The GM and a player."""
    options = {"verify": stack.trust, "headers": {"Origin": stack.url}}
    return [phone(stack.url + link, **options) for link in links]


def test_only_nginx_is_published_and_the_image_does_not_run_as_root():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["nginx"]
    assert re.findall(r"^USER (.*)", DOCKERFILE, re.MULTILINE) == ["backchannel"]


def test_nginx_is_configured_where_compose_sees_a_change_and_for_1600_tables(tmp_path):
    assert "configs" not in COMPOSE
    with Stack(tmp_path) as stack:
        config = stack.nginx_file()
    connections, files = (
        int(re.search(rf"worker_{name} (\d+);", config)[1])
        for name in ("connections", "rlimit_nofile")
    )
    assert files > connections > 1600 * 7 * 3  # each page's stream takes two, and its requests one
    archive = int(re.search(r"= /import/ \{[^}]*body_size (\d+)m", config)[1]) * 2**20
    assert archive > limits.ARCHIVE_BYTES + limits.FORM_BYTES


@pytest.mark.parametrize(
    ("listen", "origin"),
    [
        ("", "http://127.0.0.1:8000"),
        ("8080", "http://127.0.0.1:8080"),
        ("0.0.0.0:8080", "http://127.0.0.1:8080"),
        ("192.0.2.7:81", "http://192.0.2.7:81"),
        ("[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_a_printed_link_names_the_published_port(settings, tmp_path, listen, origin):
    given = SERVICES["web"]["environment"]["BACKCHANNEL_PUBLISHED_AT"]
    settings.PUBLISHED_AT = Stack(tmp_path, BACKCHANNEL_LISTEN=listen).interpolated(given)
    assert printed_origin(8000, "0.0.0.0") == origin


def test_each_install_makes_its_own_password_and_keeps_it(stack, tmp_path):
    with Stack(tmp_path) as other:
        password = other.make_password()
        assert other.make_password() == password != stack.make_password()
    assert len(password) == 48


@pytest.mark.parametrize("service", LASTING)
def test_every_lasting_service_passes_its_health_check(stack, service):
    wait_for(lambda: stack.healthy(service), f"{service} to be healthy")


@pytest.mark.parametrize("service", LASTING)
def test_a_health_check_fails_without_its_service(stack, tmp_path, service):
    (tmp_path / "pulse").touch()
    os.utime(tmp_path / "pulse", (0, 0))
    with Stack(tmp_path) as stopped:
        stopped.ports["postgres"] = free_port()
        assert not stopped.healthy(service)


def test_the_deployment_check_is_clean(stack):
    said = stack.run("web", "backchannel", "check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in said


def test_streams_and_jobs_come_through_both_proxies_as_they_happen(seats):
    gm, player = seats
    streams = [player.listen() for _ in range(4)]  # nginx takes the web processes in turn
    for text in ("The van is here", "Жуков is driving"):
        gm.note(text)
        for stream in streams:
            stream.until(text)
    desk = gm.listen()
    gm.end_mission()
    gm.write("mission/start/")
    desk.until("drafted: Operation")


def test_links_and_cookies_are_for_https_and_plain_http_is_sent_there(stack, seats):
    gm, _ = seats
    assert f"Create the owner's account: {stack.url}/owner/" in stack.webs[0].output
    assert f"{stack.url}/join/" in gm.read("seats/")
    assert {cookie.secure for cookie in gm.client.cookies.jar} == {True}
    assert "max-age" in gm.get("log/").headers["Strict-Transport-Security"]
    plain = httpx.get(f"{stack.inner}/sign-in/", timeout=PATIENCE, trust_env=False)
    assert plain.headers["Location"] == f"{stack.url}/sign-in/"


def test_a_picture_past_its_limit_gets_through_the_proxies_to_be_refused_by_name(seats):
    _, player = seats
    character = re.search(r"characters/\w{12}/", player.get("sheet/").url.path)[0]
    files = {"picture": ("big.png", b"x" * (2 * limits.PICTURE_BYTES))}
    answer = player.client.post(player.home.join(f"{character}portrait/"), files=files)
    assert "A picture is at most 30 MB" in answer.text


def test_an_archive_goes_straight_through_nginx_so_a_strangers_is_not_stored(stack):
    connection = HTTPConnection("127.0.0.1", stack.ports["nginx"], timeout=PATIENCE)
    headers = {"Content-Length": str(limits.ARCHIVE_BYTES), "Content-Type": "multipart/form-data"}
    connection.request("POST", "/import/", b"--", headers | {"X-Forwarded-Proto": "https"})
    with connection.getresponse() as answer:
        assert answer.status == 403
    connection.close()


def test_nginx_refuses_what_is_larger_than_any_limit_before_it_is_sent(stack):
    connection = HTTPConnection("127.0.0.1", stack.ports["nginx"], timeout=PATIENCE)
    connection.request("POST", "/", headers={"Content-Length": str(3 * 10**9)})
    with connection.getresponse() as answer:
        assert (answer.status, b"at most 2,200 MB" in answer.read()) == (413, True)
    connection.close()
