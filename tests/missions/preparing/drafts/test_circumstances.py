"""What the writer is told of the game, the team and the campaign's past."""

import pytest

from campaign.log.values.edits import remove, set_value
from campaign.models import Campaign
from campaign.reading.audiences import GM, TABLE
from missions.afterwards.debriefs.operations import Debrief, end_mission
from missions.afterwards.threads.operations import add_thread, close_thread
from missions.demo.stage import do
from missions.files.people.operations import give_new_sheet
from missions.models import Thread
from missions.preparing.briefings.circumstances import circumstances_of
from missions.preparing.briefings.operations import reveal_briefing, reveal_to_leader
from missions.preparing.drafts.fitting import for_team, ready_made, rosters_for
from missions.preparing.planner.troops import troops_in
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import start_mission
from missions.writer import write_mission
from missions.writer.obstacles import talents_in
from missions.writer.scenes import EVEN_RISK
from missions.writer.tone import load_talents
from rules.forecast.fight import Arena, Sides, stock
from rules.forecast.tally import result_of
from rules.named_rolls import RollReader, subjects_on_sheet
from rules.planner.forces import RISKS, encounter_odds, troops_of, values_of
from rules.planner.rosters import read_roster
from tests.support.drafts import after, part, seeded, written
from tests.support.games import CHOICES, game_of
from tests.support.table import lay_any_table

UNROLLED = {"rhand": {"fight", "shoot"}}  # its fights are played from the book


def told(table):
    return circumstances_of(Campaign.objects.get(), do(table.gm, prepare_mission))


@pytest.mark.parametrize("key", CHOICES)
def test_every_way_past_names_a_roll_that_the_game_has(key):
    game = game_of(key)
    team, unrolled = ready_made(game), UNROLLED.get(key, set())
    circumstances = for_team(game, team)
    assert load_talents().keys() - talents_in(circumstances.rolls).keys() == unrolled
    reader = RollReader(game, [name for each in team for name in subjects_on_sheet(game, each)])
    for seed in range(10):
        for scene in write_mission(seed, circumstances).outline.scenes:
            for way in (way for each in scene.obstacles for way in each.ways):
                if rolls := reader.rolls_in(way):
                    assert [way.endswith(f"({each.subject})") for each in rolls] == [True], way
                else:
                    assert (bool(unrolled), way[-1] == ")", reader.nearly(way)) == (
                        True,
                        False,
                        "",
                    ), way


@pytest.mark.parametrize("key", CHOICES)
def test_a_fight_is_worth_what_the_odds_call_for(key):
    game = game_of(key)
    values, rosters = values_of(troops_of(game)), rosters_for(game, 60)
    for risk in RISKS:
        mentions = read_roster(rosters[risk], values).mentions
        worth = sum(values[each.name] * each.number for each in mentions)
        assert abs(worth - 60 * encounter_odds(risk, 50)) <= min(values.values()), rosters[risk]


def chance_against(game, team, roster):
    mentions = read_roster(roster, values_of(troops_of(game))).mentions
    groups = tuple(stock(game, game.making.opponent(each.name), each.number) for each in mentions)
    arena = Arena(game, Sides(tuple(team), groups))
    return sum(result_of(arena, 1, number).won for number in range(100)) / 100


@pytest.mark.parametrize(
    ("key", "size"),
    [*(("impossible_missions", n) for n in (1, 2, 3, 4)), ("subterfuge", 2), ("subterfuge", 3)],
)
def test_ready_made_agents_can_win_an_even_fight(key, size):
    game = game_of(key)
    team = [stock(game, each, 1, agent=True)[0] for each in game.making.templates()[:size]]
    rosters = for_team(game, team).rosters
    assert chance_against(game, team, rosters[EVEN_RISK]) >= 0.5
    assert rosters[10] == rosters_for(game, sum(map(game.combat_value, team)))[10]


def test_a_fight_written_before_anyone_joins_suits_the_unarmed_agents():
    game = game_of("impossible_missions")
    printed = [stock(game, each, 1, agent=True)[0] for each in game.making.templates()[:3]]
    assert chance_against(game, printed, for_team(game, []).rosters[EVEN_RISK]) >= 0.5


def test_a_team_value_that_the_gm_has_overruled_stands():
    game = game_of("impossible_missions")
    assert for_team(game, ready_made(game)[:1], 60).rosters[EVEN_RISK] == "6 Guards"


@pytest.mark.parametrize("key", CHOICES)
def test_every_game_gets_a_mission_whose_fight_has_numbers(db, key):
    table = seeded(lay_any_table(key))
    troops = troops_in(table.campaign, part(written(table), "fight"))
    assert {each.fights for each in troops} == {True}
    assert told(table).prep_time == (key == "impossible_missions")


def test_only_open_threads_that_the_table_knows_can_come_back(table):
    for question in ("Open?", "Closed?", "Secret?", "Removed?"):
        do(table.jo, add_thread, question)
    threads = {each.question: each for each in Thread.objects.all()}
    do(table.gm, close_thread, threads["Closed?"], "Yes.")
    do(table.gm, remove, threads["Removed?"])
    Thread.objects.update(audience=TABLE)
    Thread.objects.filter(question="Secret?").update(audience=GM)
    assert told(table).threads == ("Open?",)


@pytest.mark.parametrize(
    "fate", ["free", "dead", "captured", "renamed", "shredded", "unheard", "written out"]
)
def test_only_someone_known_to_the_table_and_still_about_returns(table, fate):
    mission = after(table, start_mission, scenes=False)
    do(table.gm, reveal_to_leader if fate == "unheard" else reveal_briefing)
    for dossier in (part(mission, "dossier/villain"), part(mission, "dossier/contact")):
        if fate in ("dead", "captured"):
            sheet = do(table.gm, give_new_sheet, dossier, table.campaign.game.making.civilian())
            type(sheet).objects.filter(pk=sheet.pk).update(status=fate)
        elif fate == "renamed":
            do(table.gm, set_value, dossier, "name", f"Number {dossier.pk}")
        elif fate == "shredded":
            do(table.gm, remove, dossier)
    if fate == "written out":
        for field in ("tape", "objective"):
            do(table.gm, set_value, mission, field, f"Go. %%{getattr(mission, field)}%%")
    do(table.gm, end_mission, Debrief(outcome="partial", villain_escaped=True))
    (past,) = told(table).past
    assert (past.villain_escaped, past.contact_known) == (fate == "free",) * 2
    assert past.unfinished == (fate != "unheard")
