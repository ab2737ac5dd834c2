import re
from dataclasses import dataclass

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import limits
from campaign.calendar.operations import start_session
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry
from campaign.people.seats.operations import add_seat
from campaign.reading.audiences import only
from campaign.texts.hidden import BAR
from campaign.texts.slips.operations import put_away
from campaign.texts.slips.projections import waiting_for
from missions.demo.stage import do, enlist
from missions.files.dossiers.operations import open_dossier
from missions.files.reports.operations import amend, give, pass_on
from missions.models import Clue, Conclusion, Mission, Scene
from missions.preparing.clues.forms import ClueForm
from missions.preparing.clues.giving import give_clue, take_back
from missions.preparing.clues.operations import add_conclusion, edit_clue, type_clue
from missions.preparing.clues.projections import leads_held, unfound_conclusions
from missions.preparing.scenes.operations import add_scene
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import put_aside, run_mission
from rules.refusal import Refusal
from tests.support.crawl import without_times
from tests.support.pictures import prepared
from tests.support.table import Table, client_for, concerns_of, forget_cached, insist
from tests.support.visits import at, flowing, get, post, proposed, slips_of


@dataclass
class Case:
    table: Table
    mission: Mission
    cafe: Scene
    depot: Scene
    annex: Scene

    def clue(self, line="A tram driver’s cap -> The tram depot", scene=None):
        return do(self.table.gm, type_clue, self.mission, scene or self.cafe, line)

    def page(self):
        return flowing(get(self.table.gm, "scene", self.mission.key, self.cafe.key))

    def warnings(self):
        return re.findall(r'<p class="thin">\S+ (.*?)</p>', self.page())


@pytest.fixture
def case(table):
    mission = do(table.gm, prepare_mission, "Nightingale")
    names = ("Café Moskau", "The tram depot", "The annex")
    return Case(table, mission, *(do(table.gm, add_scene, mission, each) for each in names))


@pytest.fixture
def running(case):
    do(case.table.gm, run_mission, case.mission)
    case.mission = Mission.objects.get(pk=case.mission.pk)
    return case


def fresh(clue):
    return Clue.objects.get(pk=clue.pk)


def holders(clue):
    return sorted(each.reader.name for each in fresh(clue).report.held)


def test_a_line_points_to_a_scene_or_else_to_a_conclusion(table, case):
    address = f"{at(table.gm, 'add_clue', case.mission.key)}?in={case.depot.key}"
    lines = [
        "A bill → cafe moskau",
        "A key => Brandt is the mole",
        "Ash -> brandt is the MOLE.",
        "Fog",
    ]
    for line in lines:
        client_for(table.gm).post(address, {"line": line})

    mole = Conclusion.objects.get()
    assert [each.target for each in case.depot.clues.all()] == [case.cafe, mole, mole, None]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (" -> Nowhere", "Write what"),
        ("At ||six -> Nowhere", "never closed"),
        ("a" * (limits.CLUE + 1), "10,000"),
        ("A cap -> " + "a" * 121, "120"),
    ],
    ids=range(4),
)
def test_a_bad_line_is_refused_and_leaves_nothing(case, line, said):
    with pytest.raises(Refusal, match=said):
        case.clue(line)
    assert Clue.objects.count() == Conclusion.objects.count() == 0


def test_part_of_a_scenes_name_will_do_if_no_other_has_it(table, case):
    assert case.clue("A cap -> the Depot").target == case.depot
    assert case.clue("A cap -> pot").conclusion

    do(table.gm, add_scene, case.mission, "The tram stop")
    assert case.clue("A cap -> tram").conclusion


def test_the_limits_are_named(table, case, monkeypatch):
    monkeypatch.setattr(limits, "CLUES", 1)
    monkeypatch.setattr(limits, "CONCLUSIONS", 1)
    case.clue("A key -> The mole")

    with pytest.raises(Refusal, match="at most 1 clues"):
        case.clue()
    with pytest.raises(Refusal, match="at most 1 conclusions"):
        do(table.gm, add_conclusion, case.mission, "Another")


def test_one_undo_takes_a_clue_with_the_conclusion_that_it_made(table, case):
    case.clue("A key -> The mole")

    do(table.gm, undo, table.last_entry)

    assert Clue.objects.get().gone
    assert Conclusion.objects.get().archived


def test_a_scene_takes_over_the_clues_that_were_typed_before_it(table, case):
    clue = case.clue("Wet clay -> tunnel")
    tunnel = do(table.gm, add_scene, case.mission, "The Tunnel")
    assert (fresh(clue).target, Conclusion.objects.get().archived) == (tunnel, True)

    do(table.gm, undo, table.last_entry)
    assert fresh(clue).target == clue.conclusion

    post(table.gm, "conclusion_to_scene", clue.conclusion.key)
    assert fresh(clue).leads_to.name == "tunnel"


def test_mending_a_misspelt_target_moves_its_clues(table, case):
    clue = case.clue("A cap -> The tram dpot")

    post(table.gm, "edit_conclusion", clue.conclusion.key, name="the tram depot")

    assert (fresh(clue).target, Conclusion.objects.get().archived) == (case.depot, True)


def test_a_clue_is_edited_and_moved_with_one_undo_and_an_old_form_changes_only_its_own(table, case):
    clue = case.clue()
    old = proposed(ClueForm(clue))
    post(table.gm, "edit_clue", clue.key, **old | {"text": "A wet cap", "scene": case.annex.key})
    first = table.last_entry
    post(table.gm, "edit_clue", clue.key, **old | {"target": "The mole", "false": "on"})

    now = fresh(clue)
    assert (now.subject, now.scene, now.target.name) == ("A wet cap", case.annex, "The mole")
    assert now.report.false
    do(table.gm, undo, first)
    assert (fresh(clue).subject, fresh(clue).scene) == ("A tram driver’s cap", case.cafe)


def test_preparing_clues_reaches_neither_the_players_nor_the_log(table, pushed, case):
    logged, sent = Entry.objects.filter(quiet=False).count(), pushed(table.jo)
    clue = case.clue("A key -> The mole")
    do(table.gm, edit_clue, clue, {"text": "A cap", "target": "The annex"}, prepared())
    do(table.gm, remove, clue)

    assert Entry.objects.filter(quiet=False).count() == logged
    assert pushed(table.jo) == sent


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


def test_search_leads_the_gm_to_a_clues_scene_while_it_stands(table, case):
    case.clue(scene=case.annex)

    assert case.annex.get_absolute_url() in get(table.gm, "search", q="DRIVER").text
    assert "cap" not in get(table.jo, "search", q="driver").text.split("<main")[1]
    do(table.gm, remove, case.annex)
    assert "Clue:" not in get(table.gm, "search", q="driver").text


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


def test_warnings_follow_the_trail_and_plain_scenes_have_none(table, case):
    assert case.warnings() == []
    assert "<marker" not in case.page()

    case.clue("A pass -> The annex", case.depot)
    assert case.warnings() == ["No clue leads here.", "Cannot be reached from the opening."]

    case.clue()
    assert case.warnings() == ["Hangs on one clue.", "Hangs on one clue."]

    case.clue("A ticket -> The tram depot")
    case.clue("A map -> The annex", case.depot)
    assert case.warnings() == ["Hangs on one scene: The tram depot"]

    case.clue("A rumour -> The annex")
    assert case.warnings() == []
    assert "Café Moskau leads to The tram depot, The annex." in case.page()


def test_a_clue_to_a_removed_scene_points_nowhere_until_that_is_undone(table, case):
    clue = case.clue()

    do(table.gm, remove, case.depot)
    assert "Pointing nowhere" in case.page()

    do(table.gm, undo, table.last_entry)
    assert fresh(clue).target == case.depot


def test_markup_in_a_name_stays_text(table, case):
    do(table.gm, set_value, case.depot, "name", '<i>"Depot')
    case.clue('<i>A cap -> <i>"Depot')
    case.clue("A key -> <i>The mole")

    assert "<i>" not in case.page() + get(table.gm, "all_clues", case.mission.key).text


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


def test_a_pasted_list_is_a_clue_for_each_line_and_one_undo(table, case):
    pasted = "- A cap -> depot\r\n\r\n- A key -> Brandt is the mole\r\n"
    post(table.gm, "add_clue", case.mission.key, line=pasted)

    found = [(each.report.text, each.target.name) for each in Clue.objects.all()]
    assert found == [("A cap", "The tram depot"), ("A key", "Brandt is the mole")]
    do(table.gm, undo, table.last_entry)
    assert not Clue.standing(case.mission).exists()


def test_undoing_the_first_clue_to_a_conclusion_warns_of_the_others(table, case):
    case.clue("A key -> Brandt is the mole")
    first = table.last_entry
    case.clue("A permit -> Brandt is the mole")

    (concern,) = concerns_of(table.gm, first)
    assert concern.text == "“Brandt is the mole” is removed, so 1 other clue will point nowhere."


def test_a_mission_with_no_scenes_still_lists_its_clues(table):
    mission = do(table.gm, prepare_mission)
    do(table.gm, type_clue, mission, None, "A smell of cloves")
    assert "A smell of cloves" in get(table.gm, "scenes", mission.key).text.partition('"leads"')[2]
