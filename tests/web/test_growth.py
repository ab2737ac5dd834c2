"""A campaign with twice the past asks no more of its main pages. The benchmark times them."""

from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.storage.database import analyse_all
from tests.bench.pages import main_pages
from tests.bench.tables import keys_of, with_a_past
from tests.support.table import client_for, forget_cached
from tests.web.furnishing import taken_back

MISSIONS = 26  # enough to fill the first page of every list
LIST_EVERYTHING = {"missions", "past_mission", "scenes", "debrief", "downtime"}  # a line each


def costs(missions):
    table = with_a_past(missions)
    analyse_all()  # as a server would have. Postgres's own statistics miss uncommitted rows.
    gm, player = (client_for(each) for each in (table.gm, table.players[0]))
    player.sheet = table.agents[0].get_absolute_url()
    found = {}
    for name, (client, path) in main_pages(gm, player, keys_of(table.campaign)).items():
        forget_cached()
        with CaptureQueriesContext(connection) as queries:
            response = client.get(urljoin(table.campaign.get_absolute_url(), path))
        assert response.status_code == 200, name
        found[name] = SimpleNamespace(queries=len(queries), size=len(response.content))
    return found


@pytest.mark.slow
@pytest.mark.django_db
def test_no_main_page_takes_more_queries_or_grows_longer():
    with taken_back():  # or Postgres would check each copied row's keys as the test ends
        usual, double = costs(MISSIONS), costs(2 * MISSIONS)
    assert [name for name in usual if double[name].queries > usual[name].queries] == []
    longer = {name for name in usual if double[name].size > 1.1 * usual[name].size}
    assert longer <= LIST_EVERYTHING
