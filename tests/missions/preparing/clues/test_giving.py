"""Clues in a mission that is being run."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.calendar.operations import start_session
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.people.seats.operations import add_seat
from campaign.reading.audiences import only
from campaign.texts.hidden import BAR
from campaign.texts.slips.operations import put_away
from campaign.texts.slips.projections import waiting_for
from missions.demo.stage import do, enlist
from missions.files.dossiers.operations import open_dossier
from missions.files.reports.operations import amend, give, pass_on
from missions.preparing.clues.giving import give_clue, take_back
from missions.preparing.clues.operations import add_conclusion, edit_clue
from missions.preparing.clues.projections import leads_held, unfound_conclusions
from missions.running.operations import put_aside
from rules.refusal import Refusal
from tests.missions.preparing.clues.case import fresh, holders
from tests.support.crawl import without_times
from tests.support.pictures import prepared
from tests.support.table import concerns_of, forget_cached, insist
from tests.support.visits import get, post, slips_of


def test_an_ungiven_clue_is_in_no_list_of_reports(table, running):
    jens = do(table.gm, open_dossier, "person", "Jens", audience="table")
    clue = running.clue()
    do(table.gm, amend, clue.report, {"about": jens.key})

    def listed(seat):
        return [
            clue.report.key in get(seat, *at).text for at in (["reports"], ["dossier", jens.key])
        ]

    assert listed(table.gm) == listed(table.jo) == [False, False]
    assert get(table.jo, "report", clue.report.key).status_code == 404
    do(table.gm, give_clue, clue)
    assert listed(table.gm) == listed(table.jo) == [True, True]


def test_the_team_gets_a_slip_each_whether_here_or_away(table, running):
    do(table.gm, start_session, [table.jo.key])
    clue = running.clue()
    assert "Tom is away" in get(table.gm, "give_clue", clue.key).text

    post(table.gm, "give_clue", clue.key, to="team")

    entry = table.last_entry
    assert (entry.event, entry.subject) == ("clue.given", "The team")
    assert entry.headline == "finds a tram driver’s cap"
    for seat in (table.jo, table.tom):
        assert "A tram driver’s cap" in slips_of(seat)[0]
        seen = "".join(get(seat, route).text for route in ("reports", "log", "files"))
        assert not re.search(f"depot|Moskau|{running.depot.key}|{running.cafe.key}", seen)
    assert "The team has it" in running.page()
    assert leads_held(running.mission) == {running.depot.key: 1}
    assert "already has" in post(table.gm, "give_clue", clue.key, to="team").text


def test_one_agent_gets_it_in_private_and_can_pass_it_on(table, running, pushed):
    clue, sent = running.clue("Uschi saw him go -> The annex"), pushed(table.tom)

    post(table.gm, "give_clue", clue.key, to=table.vera.key)
    given = table.last_entry

    assert (given.subject, given.headline) == ("Vera", "finds a clue: Uschi saw him go")
    assert pushed(table.tom) == sent
    do(table.jo, pass_on, clue.report, only(table.tom))
    assert "Vera and Tom have it" in running.page()
    do(table.gm, undo, given)
    assert holders(clue) == ["Tom"]
    assert leads_held(running.mission) == {running.annex.key: 1}


def test_the_team_keeps_a_clue_when_an_earlier_giving_to_one_agent_is_undone(table, running):
    clue = running.clue()
    do(table.gm, give_clue, clue, table.vera)
    first = table.last_entry
    do(table.jo, put_away, [each.key for each in waiting_for(table.jo)])
    do(table.gm, give_clue, clue)
    assert slips_of(table.jo) == []

    do(table.gm, undo, first)
    assert holders(clue) == ["Jo", "Tom"]


@pytest.mark.parametrize("text", ["The porter: “He has gone.”", "Two men left at nine"])
def test_the_team_does_not_find_whoever_a_clue_begins_with(table, running, text):
    do(table.gm, give_clue, running.clue(text))
    assert table.last_entry.headline == f"finds a clue: {text}"


def test_a_clue_has_no_grade_until_the_gm_gives_it_one(table, running):
    clue = running.clue("A forged ticket (false)")
    do(table.gm, give_clue, clue)

    def pages():
        return [get(table.jo, *at).text for at in (["reports"], ["report", clue.report.key])]

    assert not any("reliable" in each for each in pages())
    do(table.gm, amend, clue.report, {"grade": "B"})
    assert all("usually reliable" in each for each in pages())


@pytest.mark.parametrize("more", ["", " The east wing is shut, yet sends down sheets every day."])
def test_a_clues_report_gives_its_first_words_once(table, running, more):
    clue = running.clue(f"The clinic keeps a laundry list.{more}")
    do(table.gm, give_clue, clue)
    (paper,) = re.findall("(?s)<article.*</article>", get(table.jo, "report", clue.report.key).text)
    assert ("<h2>Clue</h2>" in paper, paper.count("laundry list")) == (True, 1)


def test_all_clues_has_more_of_each_than_its_title(table, running):
    running.clue("The clinic’s laundry list. The east wing is shut, yet sends down sheets daily.")
    assert "sends down sheets" in get(table.gm, "all_clues", running.mission.key).text


def test_a_player_gets_one_copy_for_two_agents_and_a_newcomer_can_be_given_theirs(table, running):
    clue = running.clue()
    do(table.gm, give_clue, clue, table.vera)
    do(table.gm, give_clue, clue, enlist(table.jo, "Impostor", "Ida", "Czech"))
    assert holders(clue) == ["Jo"]
    do(table.gm, give_clue, clue)

    do(table.campaign, add_seat, "Ana")
    assert "The team has it, except Ana" in running.page()
    do(table.gm, give_clue, clue)
    assert holders(clue) == ["Ana", "Jo", "Jo", "Tom"]

    do(table.gm, undo, table.last_entry)
    assert "The team has it, except Ana" in running.page()


def test_an_agent_with_no_player_can_find_a_clue(table, running):
    do(table.gm, set_value, table.vera, "player", None)
    clue = running.clue()

    post(table.gm, "give_clue", clue.key, to=table.vera.key)

    assert (holders(clue), table.last_entry.audience) == ([], "gm")
    assert "Vera has it" in running.page()
    assert leads_held(running.mission) == {running.depot.key: 1}


@pytest.mark.parametrize("to", ["", "gm", "guard"])
def test_giving_must_name_the_team_or_an_agent(table, running, to):
    clue = running.clue()

    answer = post(table.gm, "give_clue", clue.key, to=table.guard.key if to == "guard" else to)

    assert answer.status_code >= 400
    assert holders(clue) == []


def test_a_clue_is_given_only_while_its_mission_runs_and_its_scene_stands(table, running):
    clue, other = running.clue(), running.clue(scene=running.annex)
    do(table.gm, remove, running.annex)
    assert post(table.gm, "give_clue", other.key, to="team").status_code == 404

    do(table.gm, put_aside)
    assert "only while" in post(table.gm, "give_clue", clue.key, to="team").text
    with pytest.raises(Refusal, match="is a clue"):
        do(table.gm, give, clue.report, "table")


def test_giving_is_undone_and_redone(table, running):
    clue = running.clue()
    do(table.gm, give_clue, clue)

    do(table.gm, undo, table.last_entry)
    assert (holders(clue), leads_held(running.mission)) == ([], {})
    assert "driver" not in get(table.jo, "log").text + get(table.jo, "files").text

    do(table.gm, undo, table.last_entry)
    assert holders(clue) == ["Jo", "Tom"]


def test_a_false_clue_is_the_same_to_players_as_a_true_one(table, running):
    clue = running.clue("A cap (false) -> The annex")
    do(table.gm, give_clue, clue)

    def seen():
        return [without_times(get(table.jo, route).text) for route in ("reports", "log", "files")]

    before = seen()
    do(table.gm, edit_clue, clue, {"false": False})
    assert seen() == before


def test_the_title_follows_the_words_through_any_undo_and_keeps_their_secrets(table, running):
    clue = running.clue("He leaves on ||Thursday|| by the night train")
    do(table.gm, edit_clue, clue, {"text": "He leaves on Thursday by the night train"})
    unmarked = table.last_entry
    do(table.gm, edit_clue, clue, {"text": "He leaves on Thursday by the night boat"})
    do(table.gm, undo, unmarked)

    do(table.gm, give_clue, fresh(clue))

    assert fresh(clue).subject == f"He leaves on {BAR} by the night boat"
    assert not any("Thursday" in get(table.jo, each).text for each in ("reports", "log", "files"))


def test_a_handout_comes_with_its_clue(table, running):
    clue = running.clue()
    do(table.gm, edit_clue, clue, {}, prepared())
    picture = clue.report.attachments.get()
    assert get(table.jo, "handout", picture.key).status_code == 404

    do(table.gm, give_clue, clue)
    assert picture.key in get(table.jo, "report", clue.report.key).text


@pytest.mark.parametrize("removed", ["clue", "scene", "mission"])
def test_players_keep_what_they_hold_when_the_gm_tidies_up(table, running, removed):
    clue = running.clue()
    do(table.gm, give_clue, clue)
    do(table.gm, put_aside)

    do(table.gm, remove, {"clue": clue, "scene": running.cafe, "mission": running.mission}[removed])

    assert leads_held(running.mission) == {}
    assert "driver" in get(table.jo, "reports").text
    assert "Withdraw" in get(table.gm, "report", clue.report.key).text


def test_undoing_the_making_of_a_given_clue_warns_first(table, running):
    clue = running.clue()
    made = table.last_entry
    do(table.gm, give_clue, clue)

    assert "will lose it" in concerns_of(table.gm, made)[0].text
    insist(table.gm, made)
    assert "driver" not in get(table.jo, "reports").text


def test_a_clue_that_is_taken_back_can_be_given_again(table, running):
    clue = running.clue()
    do(table.gm, give_clue, clue, table.vera)
    do(table.jo, pass_on, clue.report, only(table.tom))
    assert "Take it back" in get(table.gm, "report", clue.report.key).text

    do(table.gm, take_back, clue)
    assert (holders(clue), leads_held(running.mission)) == ([], {})

    do(table.gm, give_clue, clue)
    assert holders(clue) == ["Jo", "Tom"]


def test_a_clue_that_is_taken_back_leaves_the_players_logs(table, running):
    def logged():
        return ["driver" in get(seat, "log").text for seat in (table.jo, table.tom, table.gm)]

    clue = running.clue()
    do(table.gm, give_clue, clue, table.vera)
    do(table.jo, pass_on, clue.report, only(table.tom))
    assert logged() == [True, True, True]
    do(table.gm, take_back, clue)
    assert logged() == [False, False, True]
    do(table.gm, undo, table.last_entry)
    assert logged() == [True, True, True]


def test_undoing_a_giving_and_its_taking_back_tells_players_nothing(table, running):
    do(table.gm, give_clue, clue := running.clue())
    giving = table.last_entry
    do(table.gm, take_back, clue)
    taking = table.last_entry
    insist(table.gm, giving)
    insist(table.gm, taking)
    assert holders(clue) == []
    assert "driver" not in get(table.jo, "log").text


def test_a_clue_goes_and_comes_back_with_its_withdrawn_report(table, running):
    clue = running.clue()
    do(table.gm, give_clue, clue)

    post(table.gm, "remove", "report", clue.report.key)
    assert f"clue-{clue.key}" not in running.page()

    do(table.gm, undo, table.last_entry)
    assert leads_held(running.mission) == {running.depot.key: 1}


def test_unfound_conclusions_are_those_with_a_true_clue_still_to_find(table, running):
    do(table.gm, add_conclusion, running.mission, "Unwritten")
    for line in ("A -> Missed", "B -> Misled", "C (false) -> Herring", "F -> Half"):
        running.clue(line)
    for line in ("D -> Found", "E (false) -> Misled", "G -> Half"):
        do(table.gm, give_clue, running.clue(line))

    rows = [(each.name, *counts) for each, *counts in unfound_conclusions(running.mission)]

    assert rows == [("Unwritten", 0, 0), ("Missed", 0, 1), ("Misled", 0, 1), ("Half", 1, 2)]


def test_queries_do_not_grow_with_clues(table, running):
    do(table.gm, open_dossier, "person", "Jens")

    def queries(more):
        for n in range(more):
            clue = running.clue(f"A cap of [[Jens]] -> Conclusion {more} {n}")
            do(table.gm, give_clue, clue, table.vera)
            running.clue("A ticket -> The tram depot")
        forget_cached()
        with CaptureQueriesContext(connection) as made:
            running.page()
            get(table.gm, "all_clues", running.mission.key)
            get(table.gm, "reports")
        return len(made)

    assert queries(1) == queries(5)
