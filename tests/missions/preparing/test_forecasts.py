import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.house.operations import set_table
from campaign.jobs import pace, queue
from campaign.log.values.edits import set_value
from campaign.models import Campaign, Entry, Job
from characters.gear.operations import add_item
from missions.demo.stage import do
from missions.models import Force, Forecast, Mission
from missions.preparing.forecasts.jobs import ask_for_forecast
from missions.preparing.forecasts.panel import panel
from missions.preparing.forecasts.sides import key_of
from missions.running.operations import start_mission
from rules.refusal import Refusal
from tests.support.table import client_for
from tests.support.visits import at

FIGHTS = 4


@pytest.fixture(autouse=True)
def messages(monkeypatch):
    """The queue, as a list. A forecast is four chunks of one fight."""
    sent = []
    monkeypatch.setattr(queue.run_job, "delay", lambda *message: sent.append(message))
    monkeypatch.setattr(pace, "CHUNK_SECONDS", -1)
    for module in ("jobs", "panel"):
        monkeypatch.setattr(f"missions.preparing.forecasts.{module}.FIGHTS", FIGHTS)
    return sent


@pytest.fixture
def force(table):
    mission = Mission.objects.create(campaign=table.campaign, team=table.vera.key)
    return Force.objects.create(
        campaign=table.campaign, mission=mission, title="The gate", troops={"Guard": 2}
    )


def work(messages):
    while messages:
        queue.run_job(*messages.pop(0))


def shown(table, force=None):
    campaign = Campaign.objects.get(pk=table.campaign.pk)
    context = {"campaign_key": campaign.key, "shown": panel(campaign, key_of(force))}
    return render_to_string("preparing/forecasts/panel.html", context)


def test_the_gm_sees_progress_and_then_the_deployed_teams_chances(table, force, messages):
    do(table.gm, ask_for_forecast, force)
    queue.run_job(*messages.pop())
    assert "1 of 4 fights played" in shown(table, force)
    work(messages)
    page = shown(table, force)
    assert all(each in page for each in ("The team wins", "Vera", "±", "<svg", "Forecast again"))
    assert not any(each in page for each in ("Miles", "<progress", "changed since"))


def test_nothing_reaches_a_player_or_the_log(table, messages, pushed):
    mission = do(table.gm, start_mission, generate=False)
    usual, entries, sent = pushed.addresses, Entry.objects.count(), pushed(table.jo)
    pushed.addresses = lambda seat: (
        [at(seat, "opposition", mission.key)] if seat.is_gm else usual(seat)
    )
    do(table.gm, ask_for_forecast)
    work(messages)
    assert "The team wins" in pushed(table.gm)
    assert (pushed(table.jo), Entry.objects.count()) == (sent, entries)


def test_another_job_runs_between_two_chunks(table, messages, monkeypatch):
    monkeypatch.setitem(queue._work, "quick", lambda job: lambda write: None)
    forecast = do(table.gm, ask_for_forecast)
    do(table.gm, queue.enqueue, "quick", table.vera)
    for _ in range(2):
        queue.run_job(*messages.pop(0))
    assert list(Job.objects.values_list("state", flat=True)) == ["waiting", "done"]
    assert Forecast.objects.get(pk=forecast.pk).tally["fights"] == 1


def test_doubled_and_lost_messages_change_no_result(table, messages):
    fresh = do(table.gm, ask_for_forecast).tally
    work(messages)
    undisturbed = Forecast.objects.get().tally

    do(table.gm, ask_for_forecast)
    Forecast.objects.update(tally=fresh)
    for _ in range(2):
        (message,) = messages
        messages.clear()
        queue.run_job(*message)
        queue.run_job(*message)
    messages.clear()
    Job.objects.update(leased_until=queue.now() - 1)
    queue.send_due()
    work(messages)
    assert Forecast.objects.get().tally == undisturbed


def test_asking_again_drops_the_forecast_under_way(table, messages):
    do(table.gm, ask_for_forecast)
    queue.run_job(*messages.pop())
    do(table.gm, ask_for_forecast)
    queue.run_job(*messages.pop(0))
    assert (Forecast.objects.get().tally["fights"], len(messages)) == (0, 1)


def test_the_gm_is_told_what_has_changed_since(table, force):
    do(table.gm, ask_for_forecast, force)
    do(table.gm, set_value, table.vera, "notes", "No odds.")
    do(table.tom, add_item, table.miles, "Glock 17")
    assert "changed since" not in shown(table, force)
    do(table.jo, add_item, table.vera, "Glock 17")
    assert "sheets have changed" in shown(table, force)
    do(table.gm, set_value, force, "troops/Guard", 3)
    assert "The force has changed" in shown(table, force)
    do(table.gm, set_table, "cool", True)
    assert "The house rules have changed" in shown(table, force)


@pytest.mark.parametrize(
    ("troops", "words"),
    [
        ({}, "no opponents"),
        ({"Yeti": 1}, "numbers to use for Yeti"),
        ({"Guard": 200}, "at most 200"),
    ],
)
def test_a_fight_that_cannot_be_played_is_refused_at_once(table, force, troops, words):
    Force.objects.update(troops=troops)
    address = reverse("forecast", args=[table.campaign.key])
    response = client_for(table.gm).post(f"{address}?against={force.key}")
    assert words in response.text
    assert not Job.objects.exists()


def test_a_job_that_refuses_shows_its_words(table, messages, monkeypatch):
    def refuse(arena, dice):
        raise Refusal("A damage rating is at most 100.")

    monkeypatch.setattr("rules.forecast.fight.Arena.fight", refuse)
    do(table.gm, ask_for_forecast)
    work(messages)
    assert "A damage rating is at most 100." in shown(table)
