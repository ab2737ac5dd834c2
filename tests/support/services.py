"""Throw-away Postgres and Redis servers, on free loopback ports."""

import os
import secrets
import shutil
import signal
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.support.environment import find_postgres, find_redis
from tests.support.processes import Process, free_port


class Postgres:
    user = "backchannel"

    def __init__(self):
        self.port = free_port()
        self.password = secrets.token_hex()

    def url(self, database):
        return f"postgres://{self.user}:{self.password}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement, *values):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    def create_database(self, template="template0"):
        name = f"backchannel_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    @contextmanager
    def running(self, programs, folder):
        password, cluster = folder / "password", folder / "cluster"
        password.write_text(self.password, encoding="utf-8")
        # On macOS, Postgres will not start without a locale that it knows.
        options = {"cwd": folder, "env": os.environ | {"LC_ALL": "C"}}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # Postgres refuses to run as root
            options["user"] = "nobody"
            for path in (folder, password):
                shutil.chown(path, "nobody")
        flags = ["--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync"]
        account = [f"--username={self.user}", f"--pwfile={password}"]
        initdb = Process([programs / "initdb", cluster, *flags, *account], **options)
        assert initdb.wait() == 0, initdb.output

        address = ["-h", "127.0.0.1", "-p", str(self.port), "--unix_socket_directories="]
        server = Process([programs / "postgres", "-D", cluster, "--fsync=off", *address], **options)
        try:
            server.wait_to_print("ready to accept connections")
            yield self
        finally:
            server.send(signal.SIGTERM if os.name == "nt" else signal.SIGINT)  # wait for no client
            server.wait()


class Redis:
    def __init__(self, folder):
        self._program = find_redis() or pytest.skip("Redis is not installed")
        self._folder = folder
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        flags = ["--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._server = Process([self._program, *flags], cwd=self._folder)
        self._server.wait_to_print("Ready to accept connections")

    def stop(self):
        self._server.kill()


@pytest.fixture(scope="session")
def postgres():
    programs = find_postgres() or pytest.skip("Postgres is not installed")
    # Not pytest's temporary folder, which only its owner may enter.
    with (
        tempfile.TemporaryDirectory(prefix="backchannel-postgres-") as folder,
        Postgres().running(programs, Path(folder)) as server,
    ):
        yield server


@pytest.fixture
def redis_server(tmp_path):
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()
