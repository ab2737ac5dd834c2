"""Fixtures that start the real product. Mark a test `demo` to start it with `--demo`.

Each starts from a copy of a database that was migrated, or given its demo, once a run.
"""

import shutil
import sys
from contextlib import closing
from functools import cache

import pytest

from tests.support.deployment import Deployment

_ADD_DEMO = "from campaign.demo import demo_links; list(demo_links())"


@pytest.fixture(params=["embedded", "server"])
def deployment(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def embedded(request, tmp_path_factory, sqlite_template):
    demo = bool(request.node.get_closest_marker("demo"))
    data = _copy(sqlite_template(demo), tmp_path_factory)
    yield from _running(Deployment(data), demo)


@pytest.fixture
def server(request, tmp_path_factory, postgres, postgres_template, redis_server):
    demo = bool(request.node.get_closest_marker("demo"))
    data, template = postgres_template(demo)
    url = postgres.url(postgres.create_database(template))
    data = _copy(data, tmp_path_factory)
    yield from _running(Deployment(data, database_url=url, redis_url=redis_server.url), demo)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, sqlite_template):
    """One embedded server with the demo. A test that changes things asks for `new_demo()`."""
    yield from _running(Deployment(_copy(sqlite_template(True), tmp_path_factory)), demo=True)


@pytest.fixture(autouse=True)
def _blame_shared_server_tracebacks_on_their_test(request):
    shared = "shared_server" in request.fixturenames and request.getfixturevalue("shared_server")
    yield
    if shared:
        shared.assert_no_traceback()


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    return cache(lambda demo: _prepare(Deployment(tmp_path_factory.mktemp("template")), demo))


@pytest.fixture(scope="session")
def postgres_template(tmp_path_factory, postgres):
    @cache
    def template(demo):
        name, data = postgres.create_database(), tmp_path_factory.mktemp("template")
        return _prepare(Deployment(data, database_url=postgres.url(name)), demo), name

    return template


def _prepare(deployment, demo):
    deployment.run("migrate")
    if demo:
        deployment.python(_ADD_DEMO)
    return deployment.data


def _copy(data, tmp_path_factory):
    return shutil.copytree(data, tmp_path_factory.mktemp("data"), dirs_exist_ok=True)


def _running(deployment, demo):
    with closing(deployment):
        deployment.start(*(["--demo"] if demo else []))
        yield deployment
        sys.stdout.write(deployment.output)  # pytest shows it if the test failed
