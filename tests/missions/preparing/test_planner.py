import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign.demo import games_with_demos
from campaign.house.operations import set_table
from campaign.house.tables import stored
from campaign.log.undo import undo
from campaign.models import StateOfPlay
from campaign.people.seats.operations import found_campaign
from characters.models import Character
from missions.demo.stage import do
from missions.models import Force, Plan
from missions.running.operations import start_mission
from rules.refusal import Refusal
from tests.support.crawl import crawl, without_times
from tests.support.table import client_for, now
from tests.support.visits import get, under_way

pytestmark = pytest.mark.django_db

SITUATION = {"kind": "", "risk": 3, "phase": "primary", "terrain": "", "enemy": "Guard"}


@pytest.fixture
def post(table, monkeypatch):
    """As the GM of a mission that has just started."""
    monkeypatch.setattr("campaign.limits.WRITES_A_SECOND", 1000)
    do(table.gm, start_mission, generate=False)
    client = client_for(table.gm, headers={"HX-Request": "true"})

    def send(route, *args, query="", status=200, **data):
        if route not in ("value", "step", "remove", "troop_value", "send_in"):
            args = (under_way(table.gm), *args)
        address = reverse(route, args=[table.campaign.key, *args])
        response = client.post(f"{address}?{query}", data)
        assert response.status_code == status, response.text
        return response.text

    return send


def plan():
    return Plan.objects.get()


def forces():
    return list(Force.objects.filter(archived=False))


def fighters():
    return sorted(each.name for each in Character.objects.all() if each.turn)


def test_the_teams_value_is_frozen_until_it_is_counted_again(table, post):
    game = table.campaign.game
    counted = {each.key: game.combat_value(now(each)) for each in (table.vera, table.miles)}
    Character.objects.filter(pk=table.miles.pk).update(archived=True)
    assert plan().team == counted

    post("count_again")
    assert plan().team == {table.vera.key: counted[table.vera.key]}


def test_a_force_is_sized_by_the_values_that_the_gm_has_overruled(table, post):
    for agent, value in ((table.vera, 10), (table.miles, 5)):
        post("value", "plan", plan().key, query=f"path=team/{agent.key}", value=value)
    post("troop_value", query="name=Guard", value=6)
    post("size_force", enemy="Guard", rolls="92")
    assert [(each.wanted, each.troops) for each in forces()] == [(30, {"Guard": 5})]


def test_the_clock_stops_at_the_reserves_and_each_step_can_be_undone(table, post):
    post("plan_situation", **SITUATION)
    post("raise_alarm")
    raised = table.last_entry
    post("advance_clock", number=1, unit=24, rolls="50, 10 09 92")
    assert table.last_entry.headline == "Reserves after 3 hours"
    assert [(each.title, each.hour, list(each.troops)) for each in forces()] == [
        ("Reserves", 3, ["Guard"])
    ]

    do(table.gm, undo, table.last_entry)
    assert (plan().clock["hour"], forces()) == (0, [])
    do(table.gm, undo, raised)
    assert plan().clock == {}


def test_a_roll_that_no_die_can_show_is_refused_and_no_time_passes(post):
    assert "cannot show “101”" in post("advance_clock", number=1, unit=1, rolls="101", status=422)
    assert plan().clock == {}


def test_a_force_made_by_hand_starts_a_fight_and_the_next_joins_it(post):
    for name in ("Soldier", "Officer"):
        post("plan_fight", troops=name)
        force = forces()[-1]
        post("send_in", force.key)
    assert fighters() == ["Miles", "Officer 1", "Soldier 1", "Vera"]
    assert StateOfPlay.objects.values_list("phase", "round").get() == ("mission_time", 1)
    assert "already been started" in post("send_in", force.key, status=422)


def test_a_special_action_squad_has_its_fight_ready(table, post):
    post("plan_situation", **SITUATION | {"kind": "special_action_squad"})
    assert [list(each.troops) for each in forces()] == [["Guard"]]
    do(table.gm, undo, table.last_entry)
    assert forces() == []


@pytest.mark.parametrize("name", ["terrains", "encounter_odds"])
def test_a_gap_in_a_table_is_refused(table, name):
    rows = stored(getattr(table.campaign.game.house, name))
    rows[-1]["highest"] = 98
    with pytest.raises(Refusal, match="leaving a gap up to 99"):
        do(table.gm, set_table, name, rows)


def test_planning_changes_no_page_of_a_players_and_sends_them_nothing(table, post, pushed):
    def pages():
        found = crawl(client_for(table.jo), table.campaign.get_absolute_url())
        return {address: without_times(html) for address, html in found.items()}

    before = pages()
    post("plan_situation", **SITUATION | {"kind": "special_action_squad", "risk": 9})
    post("plan_situation", **SITUATION | {"kind": "holding_action", "fortifications": "Wire"})
    post("roll_terrain")
    post("troop_value", query="name=Guard", value=6)
    post("count_again")
    post("size_force", enemy="")
    post("step", "force", forces()[0].key, query="path=troops/Officer", by=1)
    post("remove", "force", forces()[0].key)
    post("raise_alarm")
    post("hide_team", level=4, base_odds=5)
    post("advance_clock", number=2, unit=24, rolls="00")
    do(table.gm, undo, table.last_entry)
    post("leave_position")

    assert (pushed(table.jo), "Planner:" in pushed(table.gm)) == ("", True)
    assert pages() == before


@pytest.mark.slow
@pytest.mark.parametrize("game", games_with_demos())
def test_every_demo_has_a_force_that_joins_its_fight_without_giving_its_name_away(game):
    campaign = import_string(settings.DEMO_BUILDERS.format(game=game))()
    gm, player, *_ = map(client_for, campaign.seats.all())
    (force,) = (each for each in forces() if each.wanted and each.mission.running)
    before = len(fighters())
    page = gm.get(reverse("opposition", args=[campaign.key, force.mission.key])).text
    assert "NIGHTJAR" in page
    assert ("Enemy close by" in page) == (game != "rhand")

    gm.post(reverse("send_in", args=[campaign.key, force.key]))
    assert len(fighters()) >= before + sum(force.troops.values()) > before
    assert "NIGHTJAR" not in player.get(reverse("log", args=[campaign.key])).text


def test_a_team_worth_nothing_gets_no_force_until_it_is_counted(table, post):
    def page():
        return get(table.gm, "opposition", under_way(table.gm)).text

    for agent in (table.vera, table.miles):
        post("value", "plan", plan().key, query=f"path=team/{agent.key}", value=0)
    assert "The team is worth 0" in page()
    assert "Count the team" in page()
    assert "The team is worth 0" in post("size_force", enemy="Guard", status=422)
    post("plan_situation", **SITUATION | {"kind": "special_action_squad"})
    assert forces() == []

    post("count_again")
    post("size_force", enemy="Guard")
    assert (len(forces()), "The team is worth 0" in page()) == (1, False)


def test_a_mission_with_no_agents_says_that_they_are_wanted():
    gm = found_campaign("Empty", "subterfuge", owner=None)
    do(gm, start_mission, generate=False)
    page = get(gm, "opposition", under_way(gm)).text
    assert "There are no agents in play" in page
