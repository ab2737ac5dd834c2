import shutil

import pytest

from tests.support.deployment import Deployment


@pytest.fixture(scope="session")
def backup(sqlite_template, tmp_path_factory):
    """Of the demos."""
    path = tmp_path_factory.mktemp("backup") / "demos.backup"
    Deployment(sqlite_template(True)).run("backup", path)
    return path


@pytest.fixture
def stopped(sqlite_template, tmp_path):
    """An embedded server that has the demos, and has not been started."""
    deployment = Deployment(shutil.copytree(sqlite_template(True), tmp_path / "data"))
    yield deployment
    deployment.close()
