"""The built package must hold everything, as it runs with no checkout beside it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from tests.faults.phones import Phone
from tests.support.deployment import CHECKOUT, Deployment

NO_REGISTRY = re.compile("failed to (fetch|download)|network connectivity is disabled", re.I)


def uv(*arguments):
    program = shutil.which("uv") or pytest.skip("uv is not on the PATH")
    done = subprocess.run(
        [program, *arguments], cwd=CHECKOUT, capture_output=True, encoding="utf-8", timeout=600
    )
    if done.returncode and NO_REGISTRY.search(done.stderr):
        pytest.skip("the package registry cannot be reached")
    assert done.returncode == 0, done.stderr


def test_the_wheel_serves_the_demo_from_outside_the_checkout(tmp_path, monkeypatch):
    venv, locked, data = tmp_path / "venv", tmp_path / "locked.txt", tmp_path / "data"
    uv("build", "--out-dir", tmp_path)  # the wheel is made from the sdist, which tests that too
    (wheel,) = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, venv)
    uv("export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", locked)
    uv("pip", "install", "--python", venv, "--constraints", locked, wheel)

    data.mkdir()
    monkeypatch.delenv("PYTHONPATH", raising=False)
    command = venv / ("Scripts" if os.name == "nt" else "bin") / "backchannel"
    with closing(Deployment(data, command=[command])) as installed:
        assert installed.python("import rules; print(rules.__file__)").startswith(str(venv))
        installed.start("--demo")
        gm = Phone(installed.demo.gm)
        with closing(gm.client):
            screen = gm.read("gm/")
            assert "Vera Lindqvist" in screen
            assert "Glock 17" in gm.read("rules/")

            linked = set(re.findall(r'"(/static/[^"#]+)', screen))
            assert any("htmx" in path for path in linked)
            ours = [path for path in (CHECKOUT / "static").rglob("*.*") if path.is_file()]
            for path in linked | {f"/{each.relative_to(CHECKOUT).as_posix()}" for each in ours}:
                gm.get(path).raise_for_status()

            stream = gm.listen()
            gm.write("mission/end/")
            gm.write("mission/start/")
            stream.until("drafted: Operation")  # from the briefing writer's own tables
