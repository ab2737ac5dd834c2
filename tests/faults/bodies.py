"""A whole request for every route that writes. This runs with the server's settings."""

import json
from base64 import b64encode
from hashlib import sha256
from urllib.parse import urlencode

from django.apps import apps
from django.db import connection, transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaign import limits
from campaign.models import Grant, SignIn
from campaign.people.seats.operations import invitation, seat_link
from tests.support.visits import get
from tests.web.furnishing import furnish, taken_back
from tests.web.junk import IN_QUERY, File, as_sent, watching
from tests.web.submissions import each_route

TOKEN = "x" * 32
SIGHTINGS = {Grant: ("seen", "device_name"), SignIn: ("seen", "device_name", "browser")}


def print_requests():
    """By name: the head, the body, and whether the whole of it changes anything."""
    limits.WRITES_A_SECOND = 1000
    table, things = furnish()
    requests, routes = {}, each_route(table, things)
    with transaction.atomic():
        connection.atomic_blocks[-1]._from_testcase = True  # as in a test, writes may nest in it
        for name, client, path, given in routes:
            query = urlencode({key[1:]: each for key, each in given.items() if key[0] == "?"})
            fields = {key: each for key, each in given.items() if key[0] != "?"}
            with taken_back(), watching() as asked:
                status = client.post(f"{path}?{query}&{IN_QUERY}=1", as_sent(fields)).status_code
            if status != 405:
                requests[name] = _request(client, f"{path}?{query}", asked.good() | fields)
            if name == "delete_campaign":
                owner = client
        archive = File("desk.json", get(table.gm, "download_campaign").getvalue())
        lobby = {
            "campaigns": ("/", {"name": "Berlin", "game": "classified"}),
            "upload_campaign": ("/import/", {"file": archive}),
            "join": (invitation(table.campaign).get_absolute_url(), {"name": "Ada"}),
            "take_seat": (seat_link(table.tom).get_absolute_url(), {}),
            "invite_host": ("/account/invite/", {}),
        }
        requests |= {name: _request(owner, *each) for name, each in lobby.items()}
    print(json.dumps(requests))  # noqa: T201


def _request(client, address, fields):
    fields = fields | {"last": "field"}  # so that a bare button has a body to cut
    before = fingerprint()
    with taken_back():
        cookies = {name: each.value for name, each in client.cookies.items()}
        client.post(address, as_sent(fields))
        writes = fingerprint() != before
    if any(isinstance(each, File) for each in fields.values()):
        sort, body = MULTIPART_CONTENT, encode_multipart(BOUNDARY, as_sent(fields))
    else:
        sort, body = "application/x-www-form-urlencoded", urlencode(fields, doseq=True).encode()
    cookies["backchannel_csrf"] = TOKEN
    head = [
        f"POST {address} HTTP/1.1",
        "Host: 127.0.0.1",
        "Connection: close",
        "HX-Request: true",
        f"X-CSRFToken: {TOKEN}",
        f"Cookie: {'; '.join(f'{name}={value}' for name, value in cookies.items())}",
        f"Content-Type: {sort}",
        f"Content-Length: {len(body)}",
    ]
    return "\r\n".join([*head, "", ""]), b64encode(body).decode(), writes


def fingerprint():
    """Of every row in the database, but for the sightings that a server saves by itself."""
    digest = sha256()
    for model in apps.get_models():
        skipped = SIGHTINGS.get(model, ())
        columns = [each.attname for each in model._meta.fields if each.name not in skipped]
        for row in model._base_manager.order_by("pk").values_list(*columns):
            digest.update(repr([bytes(v) if type(v) is memoryview else v for v in row]).encode())
    return digest.hexdigest()
