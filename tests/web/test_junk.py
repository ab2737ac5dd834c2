"""Every route gets a good submission, and then the same with one field spoilt at a time."""

import random
from urllib.parse import parse_qsl, urlencode

import pytest
from django.db import connection

from campaign.jobs.queue import run_job
from campaign.models import Campaign, Job, User
from characters.models import OpenQuestion
from missions.debriefs.operations import end_mission
from missions.demo.stage import do
from missions.fights.operations import end_fight
from missions.operations import start_mission
from tests.support.table import client_for
from tests.support.visits import get
from tests.web.junk import IN_QUERY, JUNK, JUNK_FILES, File, as_sent, row_reader, watching
from tests.web.routes import PLAYERS, ROUTES, furnish, taken_back

pytestmark = pytest.mark.django_db

# What a view's form does not say of a good submission. A value may be a name from `furnish`.
GOOD = {
    "add_tie": {"other": "Ilse"},
    "amend_report": {
        "initial-title": "A call",
        "initial-text": "At ||six||.",
        "initial-grade": "C",
    },
    "answer": {"asked": "asked"},
    "connect_cover": {"dossier": "Ilse"},
    "delete_campaign": {"name": "The Vltava Desk"},
    "fighter": {"change": "leave"},
    "lock_fact": {"fact": "villain"},
    "move_to": {"phase": "wrapping_up"},
    "pass_report": {"to": "table"},
    "reroll_fact": {"fact": "villain"},
    "step": {"by": -1},
    "step_heat": {"by": 1},
    "unlock_fact": {"fact": "villain"},
    "upload_agent": {"file": "agent"},
}
# These refuse any submission at this table, so junk gets only as far as their checks.
REFUSING = {"bring_back", "countermove", "hand_back", "leave_position", "next_round"}


def between_missions(table):
    do(table.gm, end_fight)
    do(table.gm, end_mission)


def with_a_draft(table):
    between_missions(table)
    do(table.gm, start_mission)
    run_job(Job.objects.get(campaign=table.campaign, state="waiting").pk)


FIRST = {"start_fight": between_missions, "start_mission": between_missions}
FIRST |= dict.fromkeys(["lock_fact", "unlock_fact", "reroll_fact"], with_a_draft)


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
        address, wrote = f"{path}?{urlencode(query, doseq=True)}", []

        def noting(execute, sql, *rest):
            wrote.append(sql.startswith(("INSERT", "UPDATE", "DELETE")))
            return execute(sql, *rest)

        what = f"{method} {path} " + " ".join(f"{k}={v!r:.30}" for k, v in fields.items())
        with taken_back():
            with connection.execute_wrapper(noting):
                answer = client.post(address, body) if method == "post" else client.get(address)
            if answer.status_code >= 500:
                self.faults.append(f"{answer.exc_info!r:.200}: {what}")
            elif any(wrote) and self.read_other() != self.untouched:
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
    gm, jo = (
        client_for(seat, headers={"HX-Request": "true"}, raise_request_exception=False)
        for seat in (table.gm, table.jo)
    )
    owner = User.objects.create(username="Control")
    Campaign.objects.filter(pk=table.campaign.pk).update(owner=owner)
    gm.force_login(owner)
    things["asked"] = OpenQuestion.objects.get(actor=table.vera).question["key"]
    agent = get(table.tom, "download_agent", table.miles.key)
    things["agent"], refusing = File("miles.json", agent.getvalue()), set()

    for name, route in ROUTES.items():
        if name == "stream":
            continue
        path, _, query = route.address(name, table, things).partition("?")
        given = {f"?{field}": value for field, value in parse_qsl(query)}
        given |= {field: things.get(value, value) for field, value in GOOD.get(name, {}).items()}
        with taken_back():
            if name in FIRST:
                FIRST[name](table)
            client = jo if route.who in (PLAYERS, {"jo"}) else gm
            if sender.spoil(client, path, given, random.Random(name)):
                refusing.add(name)

    assert not sender.faults, "\n".join(sender.faults)
    assert refusing == REFUSING, "Give the route a good submission in GOOD."
