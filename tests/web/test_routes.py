import pytest
from django.test import Client

from campaign.models import Entry
from tests.support.table import client_for, lay_any_table, lay_table
from tests.web.furnishing import furnish, taken_back
from tests.web.routes import LINKS, LOBBY, OWN_GAME, ROUTES, route_names


def test_every_route_has_an_expectation():
    assert set(route_names()) == ROUTES.keys() | LOBBY | LINKS | OWN_GAME.keys()


@pytest.mark.django_db
@pytest.mark.slow
@pytest.mark.parametrize("routes", [ROUTES, OWN_GAME], ids=["printed", "own"])
def test_each_route_admits_only_those_it_should(routes):
    table, things = furnish() if routes is ROUTES else (lay_any_table("highest_die"), {})
    clients = {who: client_for(getattr(table, who)) for who in ("gm", "jo", "tom")}
    clients |= {"stranger": Client(), "another table’s GM": client_for(lay_table("Berlin").gm)}
    entries, wrong = Entry.objects.count(), []
    for name, route in routes.items():
        for who, client in clients.items():
            for method in ("get", "post"):
                with taken_back():
                    status = getattr(client, method)(route.address(name, table, things)).status_code
                    wrote = Entry.objects.count() != entries
                allowed = route.writers if method == "post" and route.writers else route.who
                if who in allowed:
                    right = status in (200, 302, 405, 422)
                elif who in ("gm", "jo", "tom"):
                    right = status in (403, 404, 405) and not wrote
                else:
                    right = status in (404, 405) and not wrote
                if not right or (wrote and method == "get"):
                    wrong.append(f"{method} {name} as {who}: {status}")
    assert wrong == []


@pytest.mark.django_db
def test_no_route_reaches_another_campaigns_records():
    _, things = furnish()
    mine = lay_table("Berlin")
    client = client_for(mine.gm, headers={"HX-Request": "true"})
    entries = Entry.objects.count()
    for name, route in ROUTES.items():
        if things.keys() & set(route.args):
            address = route.address(name, mine, things)
            statuses = {client.get(address).status_code, client.post(address).status_code}
            assert statuses <= {404, 405, 422}, name
    assert Entry.objects.count() == entries
