"""Every route gets a good submission, and then the same with one field spoilt at a time."""

import random
import re
from itertools import chain
from urllib.parse import urlencode

import pytest
from django.db import connection

from tests.support.table import lay_any_table
from tests.web.furnishing import furnish, taken_back
from tests.web.junk import IN_QUERY, JUNK, JUNK_FILES, File, as_sent, row_reader, watching
from tests.web.submissions import REFUSING, each_own_game_route, each_route

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


class Sender:
    """Sends requests to one campaign, takes each back, and keeps an eye on another."""

    def __init__(self, other, twins):
        self.read_other, self.twins = row_reader(other), twins
        self.untouched = self.read_other()
        self.faults = []

    def send(self, client, path, fields, method="post"):
        """Returns the status. A field whose name starts with ? goes in the address."""
        query = {name[1:]: value for name, value in fields.items() if name[0] == "?"}
        body = as_sent({name: value for name, value in fields.items() if name[0] != "?"})
        address, wrote = f"{path}?{urlencode(query, doseq=True)}", set()

        def noting(execute, sql, *rest):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                wrote.update(re.findall(r"\w+", sql))  # the table's name is one of these
            return execute(sql, *rest)

        what = f"{method} {path} " + " ".join(f"{k}={v!r:.30}" for k, v in fields.items())
        with taken_back():
            with connection.execute_wrapper(noting):
                answer = client.post(address, body) if method == "post" else client.get(address)
            if answer.status_code >= 500:
                self.faults.append(f"{answer.exc_info!r:.200}: {what}")
            elif any(rows != self.untouched[name] for name, rows in self.read_other(wrote).items()):
                self.faults.append(f"The other campaign changed: {what}")
        return answer.status_code

    def junk_for(self, good, chance):
        """One of each sort, and a key from the other campaign: the good one's twin, if any."""
        yield from (chance.choice(sort) for sort in JUNK.values())
        yield self.twins.get(str(good)) or chance.choice(list(self.twins.values()))
        if isinstance(good, File):
            yield from JUNK_FILES

    def spoil(self, client, path, given, chance):
        """Returns whether the route refused the good submission too."""
        with watching() as asked:
            self.send(client, path, given | {f"?{IN_QUERY}": 1}, "get")
            posts = self.send(client, path, given | {f"?{IN_QUERY}": 1}) != 405
        good = asked.good() | given
        for name in sorted(asked.names) if posts else []:
            for junk in self.junk_for(good.get(name), chance):
                self.send(client, path, good | {name: junk})
        for name in sorted(f"?{each}" for each in asked.query):
            for junk in self.junk_for(good.get(name), chance):
                method = chance.choice(["get", "post"]) if posts else "get"
                self.send(client, path, good | {name: junk}, method)
        return posts and bool(asked.names or asked.query) and self.send(client, path, good) >= 400


def test_junk_is_never_a_server_error_and_never_reaches_another_campaign():
    (table, things), (other, theirs) = furnish(), furnish()
    sender = Sender(other.campaign, {things[name]: key for name, key in theirs.items()})
    routes = chain(each_own_game_route(lay_any_table("highest_die")), each_route(table, things))
    refusing = {
        name
        for name, client, path, given in routes
        if sender.spoil(client, path, given, random.Random(name))
    }
    assert not sender.faults, "\n".join(sender.faults)
    assert refusing == REFUSING, "Give the route a good submission in GOOD."
