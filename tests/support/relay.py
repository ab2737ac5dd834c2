"""Poor Wi-Fi: a relay on loopback that cuts requests, loses replies and delays both."""

import re
import socket
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from random import Random
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Lock, Thread

FATES = ["cut", "reply lost", "reply cut", "request late", "reply late", *["whole"] * 7]
LATE = 2.5  # seconds


class Relay(ThreadingTCPServer):
    """Deals the fates to POSTs in an order that the seed decides. `met` counts them."""

    daemon_threads = True

    def __init__(self, url, seed):
        super().__init__(("127.0.0.1", 0), _Passage)
        self.url, self.met = url, Counter()
        self._random, self._lock = Random(seed), Lock()
        self._fates = cycle(fate for _ in range(9) for fate in self._random.sample(FATES, 12))
        self.poor = False
        Thread(target=self.serve_forever, daemon=True).start()

    def through(self, link):
        return link.replace(self.url, f"http://127.0.0.1:{self.server_address[1]}")

    def deal(self):
        """A fate, and how much of the bytes get through if it cuts them."""
        with self._lock:
            fate = next(self._fates) if self.poor else "whole"
            self.met[fate] += 1
            return fate, self._random.random()

    def close(self):
        self.shutdown()
        self.server_close()


class _Passage(StreamRequestHandler):
    def handle(self):
        head = b""
        while (line := self.rfile.readline()).strip():
            head += b"" if line.lower().startswith(b"connection:") else line
        if not head:
            return
        length = re.search(rb"(?i)content-length: (\d+)", head)
        body = self.rfile.read(int(length[1])) if length else b""
        fate, part = self.server.deal() if head.startswith(b"POST") else ("whole", 1)
        port = int(self.server.url.rpartition(":")[2])
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
            self._pass(server, head + b"Connection: close\r\n\r\n", body, fate, part)

    def _pass(self, server, head, body, fate, part):
        if fate == "request late":  # the page hears nothing, and its next try overtakes this one
            self.connection.shutdown(socket.SHUT_RDWR)
            time.sleep(LATE)
        if fate == "cut":
            return server.sendall((head + body)[: len(head) - 1 + int(len(body) * part)])
        server.sendall(head + body)
        if fate == "whole":
            while reply := server.recv(2**16):
                self.connection.sendall(reply)
            return None
        reply = server.makefile("rb").read()
        if fate == "reply late":
            time.sleep(LATE)
            self.connection.sendall(reply)
        elif fate == "reply cut":
            self.connection.sendall(reply[: int(len(reply) * part)])
        return None
