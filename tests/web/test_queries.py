import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.calendar.operations import start_session
from campaign.log.write import writing
from campaign.models import Grant, Seat, User
from campaign.models.seats import seats_of
from campaign.people.seats.operations import add_seat
from campaign.reading import cache
from characters.actions.operations import roll_for_team
from characters.creation.operations import make_agent
from characters.gear.operations import add_condition, add_item
from missions.demo.stage import act, do
from missions.models import Dossier
from missions.running.fights.operations import start_fight
from missions.running.operations import start_mission
from tests.support.stocking import fill_mission, stock_shelf
from tests.support.table import client_for, forget_cached, named
from tests.support.tabs import Tab

MOST_QUERIES = (16, 25)  # with nothing cached: a sheet, and the GM screen with all its regions


def recruit(table, numbers):
    template = named(table.campaign.game.making.templates(), "Muscle")
    with writing(table.gm) as write:
        for number in numbers:
            seat = add_seat(write, f"Player {number}")
            agent = make_agent(write, template, f"Agent {number}", player=seat)
            add_item(write, agent, "Kevlar Vest")
            add_condition(write, agent, "Soaked")
        roll_for_team(write, {"subject": "Awareness"}, secret=True)
        roll_for_team(write, {"subject": "Stealth"}, secret=False)


@pytest.mark.parametrize("account", [False, True], ids=["by grant", "signed in"])
def test_a_sheet_and_the_gm_screen_take_few_queries_however_many_agents(table, account):
    do(table.gm, start_mission, generate=False)
    do(table.gm, start_session, [table.jo.key])
    do(table.gm, start_fight, [table.vera.key, table.guard.key])
    pages = {
        client_for(table.jo): table.vera.get_absolute_url(),
        client_for(table.gm): reverse("gm_screen", args=[table.campaign.key]),
    }
    if account:
        for client, seat in zip(pages, (table.jo, table.gm), strict=True):
            user = User.objects.create(username=seat.name, folded=seat.name)
            Seat.objects.filter(pk=seat.pk).update(user=user)
            Grant.objects.filter(seat=seat).delete()
            client.force_login(user)

    def counts():
        for client, address in pages.items():
            forget_cached()  # the worst case: a process that has just started
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            yield len(queries)

    recruit(table, range(3, 22))  # enough for their secret rolls to crowd the newest entries
    fewer = list(counts())
    recruit(table, range(22, 31))

    assert list(counts()) == fewer
    assert all(n <= most + 3 * account for n, most in zip(fewer, MOST_QUERIES, strict=True))
    for client, address in pages.items():
        client.get(address)
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        assert len(queries) == 1 + 3 * account  # a grant; or else the session, user and seat


def queries_for(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


@pytest.mark.slow
def test_the_gm_screen_takes_no_more_queries_with_40_missions_of_12_scenes(table):
    mission = do(table.gm, start_mission, generate=False)
    fill_mission(table.gm, mission, range(4))
    client, screen = client_for(table.gm), reverse("gm_screen", args=[table.campaign.key])
    clerk = Dossier.objects.get(name="Clerk 0")
    addresses = [f"{screen}?open={each}" for each in ("", "briefing", "leads", clerk.key)]

    def counts():
        for address in addresses:
            forget_cached()
            yield queries_for(client, address)

    fewer = list(counts())
    fill_mission(table.gm, mission, range(4, 12))
    stock_shelf(table.gm, missions=39, scenes=12)

    assert all(now <= before for now, before in zip(counts(), fewer, strict=True))
    for address in addresses:
        client.get(address)
        assert queries_for(client, address) == 1


def test_a_roll_renders_nothing_of_the_mission_again(table):
    fill_mission(table.gm, do(table.gm, start_mission, generate=False), range(4))
    client, screen = client_for(table.gm), reverse("gm_screen", args=[table.campaign.key])
    client.get(screen)
    act(table.jo, table.vera, "roll", subject="Sincerity", way="skill")
    rendered = {each.origin.template_name for each in client.get(screen).templates}
    assert "log/list.html" in rendered
    assert [each for each in rendered if each.startswith(("preparing/", "running/screen"))] == []


def test_a_roll_is_pushed_to_a_whole_table_in_three_queries(table):
    recruit(table, range(3, 8))
    players = table.campaign.seats.players()
    tabs = {s.pk: Tab(client_for(s), reverse("my_sheet", args=[s.campaign.key])) for s in players}

    def roll():
        act(table.jo, table.vera, "roll", "1 1 1", subject="Sincerity", way="skill")
        cache._shelves["pieces"].clear()  # as other tables would on a busy server
        seats = [each for each in seats_of(table.campaign.pk) if not each.is_gm]
        with CaptureQueriesContext(connection) as queries:
            sent = [tabs[each.pk].catch_up(each) for each in seats]
        return sent, len(queries)

    roll()
    sent, queries = roll()
    assert all("Sincerity" in each for each in sent)
    assert queries == 3  # the newest entries' keys, the roll, and its changes


def test_the_debrief_loads_no_owner_or_campaign_again_for_each_agent(table):
    mission = do(table.gm, start_mission, generate=False)
    client = client_for(table.gm)
    address = reverse("debrief", args=[table.campaign.key, mission.key])

    def lookups():
        forget_cached()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        tables = ("campaign_campaign", "campaign_seat", "characters_character")
        return [sum(f'FROM "{name}"' in each["sql"] for each in queries) for name in tables]

    recruit(table, range(3, 5))
    fewer = lookups()
    recruit(table, range(5, 9))
    assert lookups() == fewer
