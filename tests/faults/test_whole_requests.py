"""Requests that are cut off, stall or are too large, sent to the real server byte by byte."""

import asyncio
import json
import socket
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from campaign import limits
from campaign.site.bodies import WholeBodies
from tests.support.processes import PATIENCE

FINGERPRINT = "from tests.faults.bodies import fingerprint; print(fingerprint())"


def connect(deployment):
    return socket.create_connection(("127.0.0.1", deployment.ports[0]), timeout=PATIENCE)


def answer_to(deployment, request, *, hang_up=False):
    with connect(deployment) as connection:
        connection.sendall(request)
        if hang_up:
            connection.shutdown(socket.SHUT_WR)
        return connection.makefile("rb").read()


def head(path, length, sort="application/x-www-form-urlencoded"):
    lines = f"POST {path} HTTP/1.1\nHost: x\nContent-Type: {sort}\nContent-Length: {length}\n"
    return f"{lines}Connection: close\n\n".replace("\n", "\r\n").encode()


def test_no_route_changes_anything_when_its_body_is_cut_short(deployment):
    printed = deployment.python("from tests.faults.bodies import *; print_requests()")
    requests = json.loads(printed.splitlines()[-1])
    idle = {name for name, (_, _, writes) in requests.items() if not writes}
    # Some have nothing to do at that table, such as ending an alarm that was never raised.
    assert len(idle) < len(requests) / 4, idle
    assert not idle & {"note", "dice", "action", "text", "portrait", "debrief", "upload_campaign"}
    before = deployment.python(FINGERPRINT)

    for start, encoded, _ in requests.values():
        body = b64decode(encoded)
        for length in (0, len(body) // 2, len(body) - 1):
            answer_to(deployment, start.encode() + body[:length], hang_up=True)
    assert deployment.python(FINGERPRINT) == before

    start, encoded, _ = requests["note"]
    assert answer_to(deployment, start.encode() + b64decode(encoded)).startswith(b"HTTP/1.1 200")
    assert deployment.python(FINGERPRINT) != before


@pytest.mark.demo
def test_two_hundred_stalled_requests_hold_up_nobody(embedded, phone):
    gm = phone(embedded.demo.gm)
    cookie = f"Host: x\r\nCookie: backchannel_csrf={'x' * 32}".encode()  # or no body is read
    with ExitStack() as stalled:
        for _ in range(200):
            start = head(f"{gm.home.path}log/note/", 100).replace(b"Host: x", cookie)
            stalled.enter_context(connect(embedded)).sendall(start + b"text=Half")
        gm.note("Play goes on")
        assert "Play goes on" in gm.read("log/")


@pytest.mark.demo
def test_a_body_in_chunks_is_read_whole(embedded, phone):
    gm = phone(embedded.demo.gm)
    headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
    chunks = iter([b"text=In+two", b"+parts&to=table"])
    gm.client.post(gm.home.join("log/note/"), content=chunks, headers=headers)
    assert "In two parts" in gm.read("log/")


def test_too_much_is_refused_unread_with_its_limit(embedded):
    upload = "multipart/form-data; boundary=x"
    for request, told in [
        (head("/", limits.FORM_BYTES + 1), "a note holds 100,000"),
        (head("/", 2 * limits.PICTURE_BYTES, upload), "at most 30 MB"),
        (head("/c/aaaaaaaaaaaa/rules/import/", 2 * limits.FORM_BYTES, upload), "a game’s file"),
        (head("/import/", 2 * limits.ARCHIVE_BYTES, upload), "at most 2,200 MB"),
        (head("/import/", limits.ARCHIVE_BYTES, upload), "Sign in first"),
        (head("/c/aaaaaaaaaaaa/notes/import/", 2 * limits.VAULT_BYTES, upload), "at most 200 MB"),
        (head("/c/aaaaaaaaaaaa/notes/import/", limits.VAULT_BYTES, upload), "GM can import"),
        (head("/c/aaaaaaaaaaaa/missions/import/", 2 * limits.MISSION_BYTES, upload), "100 MB"),
        (head("/c/aaaaaaaaaaaa/missions/import/", limits.MISSION_BYTES, upload), "a mission."),
    ]:
        assert told in answer_to(embedded, request).decode()


def test_a_request_that_falls_silent_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0)
    scope, said = {"path": "/", "method": "POST", "headers": [(b"content-length", b"9")]}, []

    async def note(message):
        said.append(message)

    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop running in this one
        thread.submit(asyncio.run, WholeBodies(None)(scope, asyncio.Event().wait, note)).result()
    assert (said[0]["status"], b"nothing was saved" in said[1]["body"]) == (408, True)


def test_an_upload_that_meets_an_outage_is_not_told_that_its_sender_is_a_stranger():
    scope = {"path": "/import/", "method": "POST", "headers": [(b"content-type", b"multipart/")]}
    said = []

    async def down(scope, receive, send):
        await send({"status": 503})

    async def nothing_more():
        return {}

    async def note(message):
        said.append(message)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, WholeBodies(down)(scope, nothing_more, note)).result()
    assert said[0]["status"] == 503
