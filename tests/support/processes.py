"""A child process whose output is kept, and waiting for things without timing them."""

import socket
import subprocess
import time
from threading import Thread

PATIENCE = 180  # seconds; only a hang takes this long, so no test depends on speed


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Process:
    def __init__(self, command, stdin=subprocess.DEVNULL, **options):
        self.output = ""
        self._child = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            **options,
        )
        self.pid = self._child.pid
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def wait_to_print(self, text):
        try:
            wait_for(lambda: text in self.output or not self._reader.is_alive(), f"“{text}”")
        finally:
            assert text in self.output, f"“{text}” was never printed:\n{self.output}"

    def type(self, line):
        print(line, file=self._child.stdin, flush=True)

    def send(self, signal):
        self._child.send_signal(signal)

    def kill(self):
        self._child.kill()
        self.wait()

    def wait(self):
        """The exit status, once the process has ended and all its output is read."""
        try:
            return self._child.wait(PATIENCE)
        finally:
            self._child.kill()
            self._reader.join(PATIENCE)
            if self._child.stdin:
                self._child.stdin.close()

    def _read(self):
        with self._child.stdout as lines:
            for line in lines:
                self.output += line
