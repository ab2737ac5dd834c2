import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.calendar.operations import end_session, start_session
from campaign.house.operations import set_table
from campaign.log.notes import write_note
from campaign.log.undo import undo
from campaign.log.values.edits import set_value, step
from campaign.models import GameSession, StateOfPlay
from campaign.reading.audiences import GM, TABLE, only
from campaign.texts.markdown import plain
from characters.creation.operations import finish_agent, make_agent
from characters.standing.operations import award
from missions.afterwards.debriefs.operations import Debrief, end_mission
from missions.afterwards.downtime.operations import approve, ask
from missions.afterwards.recaps.projections import recap_for_table
from missions.afterwards.recaps.teller.telling import tell_mission
from missions.afterwards.recaps.teller.wording import at_place, escaped, few, quoted
from missions.afterwards.threads.operations import add_thread, close_thread
from missions.demo.stage import brief, do, stock
from missions.files.dossiers.operations import open_dossier, reveal
from missions.files.reports.operations import file_report
from missions.models import Downtime, Mission, Report
from missions.preparing.briefings.operations import choose_team, reveal_briefing, reveal_to_leader
from missions.preparing.clues.giving import give_clue, take_back
from missions.preparing.clues.operations import type_clue
from missions.running.fights.operations import end_fight, start_fight
from missions.running.operations import start_mission
from rules import cool
from tests.support.table import forget_cached, insist, lay_any_table, lay_table
from tests.support.visits import get, post


def begin(table):
    return do(table.gm, start_session, [table.jo.key])


def told(session):
    return plain(recap_for_table(session))


def wound(agent):
    return agent.wounds.get()


def fight(table, where, foes, fate=""):
    do(table.gm, start_fight, [table.vera.key, *(each.key for each in foes)], where)
    for each in foes if fate else ():
        do(table.gm, set_value, each, "status", fate)
    do(table.gm, end_fight, "all")


def test_an_evening_is_told_as_net_results(table):
    gm, vera, miles = table.gm, table.vera, table.miles
    do(gm, set_table, "cool", True)
    session = begin(table)
    brief(gm, {"title": "Heron", "place": "The docks", "objective": "Find the ledger"})
    do(gm, open_dossier, "person", "The clerk", audience=TABLE)
    fight(table, "The boiler room", stock(gm, "Guard", 2), "captured")
    for by in (1, 1):
        do(gm, step, wound(vera), "level", by)
    for by in (1, -1):  # a slip of the finger
        do(gm, step, wound(miles), "level", by)
    do(gm, give_clue, do(gm, type_clue, Mission.objects.get(), None, "Wet clay"))
    do(gm, close_thread, do(gm, add_thread, "Who pays?", shown=True), "Rusk")
    do(gm, award, cool.POOL, [vera.key, miles.key], 1, "Kept their hats on")
    do(gm, end_mission, Debrief("success"))
    do(gm, end_session, "On the roof.")

    assert told(session).split("\n\n") == [
        "Session 1: Operation Heron",
        "Operation Heron sent the team to the docks. The job: “Find the ledger.”",
        "The clerk came into the picture.",
        "In the boiler room, Vera fought and captured two guards,"
        " and came away with a light wound.",
        "One clue came to light. Wet clay.",
        "One question was settled: “Who pays?” Rusk.",
        "Operation Heron ended in success. Vera and Miles each earned 1 Cool"
        " (“Kept their hats on”).",
        "Where we stopped: On the roof.",
    ]


def test_an_empty_evening_and_a_long_one(table):
    quiet = begin(table)
    long = begin(table)
    for number in range(8):
        do(table.gm, open_dossier, "person", f"Clerk {number}", audience=TABLE)
    for where in ("The roof", "", "Behind the mill"):
        fight(table, where, stock(table.gm, "Guard"), "dead")
    do(table.gm, end_session, "")

    assert told(quiet) == "Session 1\n\nA quiet evening: nothing new went on file."
    assert "Clerk 3 and four others" in told(long)
    assert told(long).endswith(
        "The team got into three fights, one of them behind the mill, against three guards."
        " Three guards were killed."
    )


def test_approved_downtime_opens_the_next_recap(table):
    for seat, agent in ((table.jo, table.vera), (table.tom, table.miles)):
        request = Downtime(sort="lie_low", activity="Lie low", audience=TABLE)
        do(table.gm, approve, do(seat, ask, agent, request))
    session = begin(table)
    do(table.gm, end_session, "")
    assert told(session) == "Session 1\n\nIn their downtime, Vera and Miles lay low."


def test_downtime_is_told_after_the_end_of_the_mission_that_it_followed(table):
    session = begin(table)
    do(table.gm, start_mission, generate=False)
    do(table.gm, end_mission, Debrief("success", recap="Done."))
    request = Downtime(sort="lie_low", activity="Lie low", audience=TABLE)
    do(table.gm, approve, do(table.jo, ask, table.vera, request))
    do(table.gm, end_session, "")
    assert told(session).endswith("The mission ended in success. In their downtime, Vera lay low.")


def test_a_fight_is_carried_over_to_the_next_evening(table):
    first = begin(table)
    do(table.gm, start_fight, [table.vera.key, table.guard.key], "Pier 14")
    second = begin(table)
    do(table.gm, end_fight)
    do(table.gm, end_session, "")
    assert told(first).endswith("Vera got into a fight with a guard, and it is not over yet.")
    assert told(second).endswith("At Pier 14, Vera finished the fight with a guard.")


def test_the_first_evening_tells_of_a_briefing_that_came_just_before_it(table):
    brief(table.gm, {"title": "Heron", "place": "The docks", "objective": "Wait"})
    first, second = begin(table), begin(table)
    do(table.gm, end_session, "")
    assert ("the team to the docks" in told(first), "docks" in told(second)) == (True, False)


def test_an_evening_is_not_named_after_a_mission_that_was_revealed_later(table):
    gm, first = table.gm, begin(table)
    brief(gm, {"title": "Heron", "objective": "Wait."})
    do(gm, end_mission, Debrief("success"))
    later = do(gm, start_mission, generate=False)
    do(gm, set_value, later, "title", "Stoat")
    do(gm, set_value, later, "objective", "Run.")
    second = begin(table)
    do(gm, reveal_briefing)
    do(gm, end_session, "")
    titles = [told(each).splitlines()[0] for each in (first, second)]
    assert titles == ["Session 1: Operation Heron", "Session 2: Operation Stoat"]


def test_the_week_between_is_told_once(table):
    gm = table.gm
    begin(table)
    for agent in (table.vera, table.miles):
        do(gm, step, wound(agent), "level", 2)
    do(gm, end_session, "")
    do(gm, step, wound(table.vera), "level", -2)
    do(gm, step, wound(table.miles), "level", -1)
    request = Downtime(sort="build_a_cover", choice="Sister Agathe", audience=TABLE)
    do(gm, approve, do(table.jo, ask, table.vera, request))
    session = begin(table)
    do(gm, end_session, "")
    assert told(session).split("\n\n")[1:] == [
        "In their downtime, Vera built the cover of Sister Agathe.",
        "Vera was fit again. Miles was on the mend.",
    ]


def test_twins_that_differ_only_in_secrets_have_the_same_recap(db):
    def play(secrets):
        table = lay_table()
        gm, vera = table.gm, table.vera
        do(gm, set_value, StateOfPlay.objects.get(campaign=table.campaign), "sheets_closed", True)
        session = begin(table)
        mission = do(gm, start_mission, generate=False)
        hidden = stock(gm, "Guard", 1, "NIGHTJAR", shown=False) if secrets else []
        fight(table, "The mill", [table.guard, *hidden], "dead")
        if secrets:
            do(gm, set_value, mission, "title", "NIGHTJAR")
            do(gm, set_value, mission, "objective", "NIGHTJAR")
            Mission.objects.filter(pk=mission.pk).update(leader=vera.key)
            do(gm, reveal_to_leader)
            do(gm, give_clue, do(gm, type_clue, mission, None, "NIGHTJAR"), vera)
            do(gm, file_report, Report(title="NIGHTJAR"), only(table.jo))
            do(gm, open_dossier, "person", "NIGHTJAR", audience=only(table.jo))
            do(gm, write_note, "NIGHTJAR", GM)
            do(gm, add_thread, "NIGHTJAR?")
            do(gm, step, wound(vera), "level", 1)
            do(gm, step, vera.resources.get(name="deceit"), "value", -1)
        do(gm, end_mission, Debrief("success", recap="Done."))
        do(gm, end_session, "Home." + " %%NIGHTJAR%%" * secrets)
        return recap_for_table(session), [each.words for each in story(table.tom)]

    def story(seat):
        return get(seat, "story").context["chapters"]

    innocent = play(secrets=False)
    assert "Vera fought and killed a guard" in innocent[0]
    assert play(secrets=True) == innocent


def test_a_draft_follows_an_undo_and_secrets_that_are_taken_back(table):
    gm = table.gm
    session = begin(table)
    clue = do(gm, type_clue, do(gm, start_mission, generate=False), None, "Wet clay")
    do(gm, give_clue, clue)
    oda = do(gm, open_dossier, "person", "Oda", audience=TABLE)
    do(gm, step, wound(table.vera), "level", 1)
    first_hit = table.last_entry
    do(gm, step, wound(table.vera), "level", 1)
    do(gm, end_session, "")
    assert all(each in told(session) for each in ("Wet clay", "Oda", "a light wound"))

    do(gm, take_back, clue)
    do(gm, reveal, oda, GM)
    insist(gm, first_hit)
    lesser = wound(table.vera).track.levels[1].name.lower()
    assert told(session) == f"Session 1\n\nVera came away with a {lesser} wound."
    do(gm, set_value, StateOfPlay.objects.get(), "sheets_closed", True)
    assert "Vera" not in told(session)


def test_an_edit_stays_until_it_is_drafted_again(table):
    gm, session = table.gm, begin(table)
    do(gm, write_note, "The mill burns.", TABLE)
    ended = post(gm, "end_session", session.key, then="end")
    assert session.get_absolute_url() in (ended.get("HX-Redirect"), ended.get("Location"))
    ending = table.last_entry

    post(gm, "edit_recap", session.key, note="Out.")
    assert (GameSession.objects.get().recap, "Out." in told(session)) == ("", True)

    post(gm, "edit_recap", session.key, recap="It *smoulders*. %%NIGHTJAR%%")
    page = get(table.jo, "recap", session.key).text
    assert ("<em>smoulders</em>" in page, "NIGHTJAR" in page + told(session)) == (True, False)
    assert session.get_absolute_url() in get(table.jo, "search", q="smoulders").text

    post(gm, "redraft_recap", session.key)
    assert "The mill burns." in told(session)
    do(gm, undo, table.last_entry)
    insist(gm, ending)
    assert (told(session), "smoulders" in get(table.jo, "story").text) == ("", False)
    do(gm, end_session, "")
    assert "smoulders" in told(session)


def test_home_leads_with_what_a_player_missed(table):
    assert "The story so far" not in get(table.tom, "home").text
    for words in ("The mill burns.", "The ash cools."):
        begin(table)
        do(table.gm, write_note, words, TABLE)
        do(table.gm, end_session, "")

    away = get(table.tom, "home").text
    order = ("While you were away", "The mill burns.", "The ash cools.", "The objective")
    assert sorted(order, key=away.index) == list(order)
    for seat in (table.jo, table.gm):
        there = get(seat, "home")
        assert "While you were away" not in there.text
        assert there.context["last_recap"].title == "Session 2"


def test_the_story_is_in_order_and_searchable_and_its_queries_do_not_grow(table):
    def evening(name):
        begin(table)
        do(table.gm, open_dossier, "person", name, audience=TABLE)
        do(table.gm, end_session, f"With [[{name}]].")

    def queries():
        forget_cached()
        with CaptureQueriesContext(connection) as made:
            get(table.gm, "story")
        return len(made)

    def chapters(**query):
        found = get(table.jo, "story", **query).context["chapters"]
        return [each.recap.title if each.recap else each.mission.name for each in found]

    brief(table.gm, {"title": "Heron", "objective": "Wait."})
    evening("Élodie")
    do(table.gm, end_mission, Debrief("failure"))
    evening("Oda")
    assert chapters() == ["Session 1: Operation Heron", "Operation Heron", "Session 2"]
    assert chapters(q="elodie") == ["Session 1: Operation Heron"]
    fewer = queries()
    for name in ("Anton", "Rusk", "Pavel"):
        evening(name)
    assert queries() == fewer


@pytest.mark.parametrize(
    "name",
    [
        "*Q* <b>",
        "[[Oda|x]]",
        "50%% ==a== ||b||",
        "1. Go",
        "- a",
        "> b",
        "#1 &amp; `c` \\ $d$ ~~e~~",
    ],
)
def test_a_name_is_never_taken_for_markup(name):
    assert plain(escaped(name)) == name


def test_wording():
    places = ("The ballroom", "Under the pier", "The roof", "Pier 14")
    assert [at_place(each) for each in places] == [
        *("in the ballroom", "under the pier", "on the roof", "at Pier 14")
    ]
    assert few("ABCDEFG") == "A, B, C, D and three others"
    assert quoted("Do this:\n\n- [ ] Find *him*\n- Get out") == "Do this: Find him. Get out"
    assert len(quoted("Go on and on. " * 50)) < 250


def test_a_long_story_comes_in_pages_that_add_up_to_the_whole(table, monkeypatch):
    monkeypatch.setattr("missions.afterwards.recaps.projections.CHAPTERS", 2)
    brief(table.gm, {"title": "Glass Orchard", "objective": "Get her out."})
    for number in range(4):
        begin(table)
        if number == 2:
            do(table.gm, end_mission, Debrief("success", recap="She is out."))
        do(table.gm, end_session, f"At door {number}.")

    def words(**query):
        return [each.words for each in get(table.jo, "story", **query).context["chapters"]]

    pages = [words(page=number) for number in (1, 2, 3)]
    assert [len(each) for each in pages] == [2, 2, 1]
    assert [each for page in pages for each in page] == words(whole=1)
    assert "Glass Orchard" in pages[1][0].partition("At door")[0]  # begun on an earlier page
    assert words(q="session 4") == pages[2]


def test_a_mission_that_was_never_briefed_still_ends_in_the_recap(table):
    session = begin(table)
    do(table.gm, set_value, do(table.gm, start_mission, generate=False), "title", "NIGHTJAR")
    do(table.gm, end_mission, Debrief("success", recap="Done."))
    do(table.gm, end_session, "")
    assert "The mission ended in success." in told(session)
    assert "NIGHTJAR" not in told(session)


@pytest.mark.parametrize(("level", "name"), [(1, "Grazed"), (3, "Badly hurt"), (4, "Down")])
def test_a_level_that_a_gm_named_is_quoted(db, level, name):
    table = lay_any_table("highest_die")
    session, harm = begin(table), table.vera.wounds.first()
    do(table.gm, set_value, harm, "level", level)
    do(table.gm, end_session, "")
    assert f"Vera came away with {harm.track.label} at “{name}”." in told(session)


def test_healing_is_told_on_its_own_side_of_a_fight(table):
    gm = table.gm
    for agent in (table.vera, table.miles):
        do(gm, step, wound(agent), "level", 2)
    begin(table)
    do(gm, end_session, "")
    do(gm, step, wound(table.vera), "level", -2)
    session = begin(table)
    fight(table, "The roof", [table.guard])
    do(gm, step, wound(table.miles), "level", -1)
    do(gm, end_session, "")
    assert told(session).split("\n\n")[1:] == [
        "Vera was fit again.",
        "On the roof, Vera fought a guard. Miles was on the mend.",
    ]


def test_an_agent_who_is_finished_late_went_in_unless_the_gm_then_chose_others(table):
    template = table.campaign.game.making.blank()
    ida = do(table.gm, make_agent, template, "Ida", [], half_made=True)
    brief(table.gm, {"title": "Heron", "objective": "Find the ledger"})
    do(table.gm, finish_agent, ida)
    assert "Vera, Miles and Ida went in." in tell_mission(Mission.objects.get())
    do(table.gm, choose_team, Mission.objects.get(), [table.vera.key], table.vera.key)
    assert "” Vera went in." in tell_mission(Mission.objects.get())
