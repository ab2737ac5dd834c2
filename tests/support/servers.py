"""Fixtures that start the real product. Mark a test `demo` to start it with `--demo`.

Each starts from a copy of a database that was migrated, or given its demo, once a run.
"""

import shutil
import sys
from contextlib import closing
from functools import cache

import pytest

from tests.support.deployment import Deployment, SharedDeployment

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


@pytest.fixture
def migrated_postgres(postgres, postgres_template):
    """The address of a new database that has its tables and nothing in them."""
    _, template = postgres_template(False)
    return postgres.url(postgres.create_database(template))


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, sqlite_template):
    """One embedded server with the demo. A test that changes things asks for `new_demo()`."""
    yield from _running(SharedDeployment(_copy(sqlite_template(True), tmp_path_factory)), demo=True)


@pytest.fixture(autouse=True)
def _blame_shared_server_tracebacks_on_their_test(request):
    shared = "shared_server" in request.fixturenames and request.getfixturevalue("shared_server")
    yield
    if shared:
        shared.assert_no_traceback()


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    @cache
    def template(demo):
        data = _copy(template(False), tmp_path_factory) if demo else tmp_path_factory.mktemp("data")
        return _prepare(Deployment(data), demo)

    return template


@pytest.fixture(scope="session")
def postgres_template(tmp_path_factory, postgres):
    @cache
    def template(demo):
        data, name = template(False) if demo else (tmp_path_factory.mktemp("data"), "template0")
        data, name = _copy(data, tmp_path_factory), postgres.create_database(name)
        return _prepare(Deployment(data, database_url=postgres.url(name)), demo), name

    return template


def _prepare(deployment, demo):
    if demo:
        deployment.python(_ADD_DEMO)
    else:
        deployment.run("migrate")
    return deployment.data


def _copy(data, tmp_path_factory):
    return shutil.copytree(data, tmp_path_factory.mktemp("data"), dirs_exist_ok=True)


def _running(deployment, demo):
    with closing(deployment):
        deployment.start(*(["--demo"] if demo else []))
        yield deployment
        sys.stdout.write(deployment.output)  # pytest shows it if the test failed
