import pytest

from campaign import limits
from campaign.log.cards import log_of
from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.reading.audiences import GM, TABLE
from campaign.texts.hidden import BAR
from missions.afterwards.recaps.teller.telling import tell_mission
from missions.afterwards.threads.loose_ends import loose_ends
from missions.afterwards.threads.operations import (
    add_thread,
    close_thread,
    reopen_thread,
    show_thread,
)
from missions.demo.stage import do
from missions.models import Mission, Thread
from missions.preparing.briefings.operations import reveal_briefing
from missions.preparing.clues.giving import give_clue, take_back
from missions.preparing.clues.operations import type_clue
from missions.running.operations import start_mission
from rules.refusal import Refusal
from tests.support.visits import get, post, proposed

pytestmark = pytest.mark.django_db

OBJECTIVE = """- [x] Find Brandt
- [ ] Get *Brandt* across %%NIGHTJAR%%

> [!secret]
> Keep the film."""


def log(seat):
    return [str(each) for each in log_of(seat)]


def standing():
    return dict(Thread.objects.filter(archived=False).values_list("question", "audience"))


@pytest.fixture
def mission(table):
    mission = do(table.gm, start_mission, generate=False)
    do(table.gm, set_value, mission, "objective", OBJECTIVE)
    do(table.gm, reveal_briefing)
    do(table.gm, type_clue, mission, None, "A torn ticket -> Uschi is the mole")
    do(table.gm, give_clue, do(table.gm, type_clue, mission, None, "Wet clay -> There is a tunnel"))
    return Mission.objects.get()


def debrief(table, mission, **changed):
    sent = proposed(get(table.gm, "debrief", mission.key).context["form"])
    post(table.gm, "debrief", mission.key, **sent | changed)


def test_a_players_thread_is_the_tables_and_the_gms_is_secret_unless_shown(table):
    post(table.jo, "add_thread", question="  Who   paid <Karl>? ", to="gm")
    post(table.gm, "add_thread", question="NIGHTJAR?")
    post(table.gm, "add_thread", question="Where is Élodie?", to="table")
    assert standing() == {"Who paid <Karl>?": TABLE, "NIGHTJAR?": GM, "Where is Élodie?": TABLE}
    for route in ("home", "threads", "log"):
        page = get(table.tom, route).text
        assert "Who paid &lt;Karl&gt;?" in page
        assert "NIGHTJAR" not in page
    assert "NIGHTJAR" in get(table.gm, "gm_screen").text
    assert "/threads/#thread-" in get(table.tom, "search", q="elodie").text
    assert "Write the question" in post(table.jo, "add_thread", question=" ").text


def test_a_thread_is_closed_with_an_answer_once_and_reopened(table):
    thread = do(table.jo, add_thread, "Who paid Karl?")
    assert post(table.tom, "thread", thread.key).status_code == 403
    post(table.jo, "thread", thread.key, answer="Ilse did.")
    closing = table.last_entry
    assert "already been closed" in post(table.gm, "thread", thread.key, answer="Rusk.").text
    assert "Ilse did." in get(table.tom, "threads").text
    assert f"thread-{thread.key}" not in get(table.tom, "home").text
    do(table.jo, undo, closing)
    assert f"thread-{thread.key}" in get(table.tom, "home").text
    do(table.gm, undo, table.last_entry)
    assert Thread.objects.get().answer == "Ilse did."
    post(table.gm, "reopen_thread", thread.key)
    assert not Thread.objects.get().closed


def test_showing_a_thread_shows_no_old_answer_and_can_be_taken_back(table):
    before = log(table.jo)
    thread = do(table.gm, add_thread, "Who paid Karl?")
    do(table.gm, close_thread, thread, "NIGHTJAR")
    do(table.gm, reopen_thread, thread)
    do(table.gm, show_thread, thread, True)
    showing = table.last_entry
    assert "NIGHTJAR" not in get(table.jo, "threads").text
    assert "NIGHTJAR" not in get(table.jo, "value", "thread", thread.key, path="answer").text
    do(table.gm, undo, showing)
    do(table.gm, add_thread, "Shown by mistake", shown=True)
    do(table.gm, undo, table.last_entry)
    assert log(table.jo) == before


def test_the_limit_counts_only_the_threads_that_the_seat_knows_of(table, monkeypatch):
    monkeypatch.setattr(limits, "THREADS", 1)
    do(table.gm, add_thread, "NIGHTJAR?")
    do(table.jo, add_thread, "Who paid Karl?")
    with pytest.raises(Refusal, match="At most 1 threads"):
        do(table.tom, add_thread, "Why?")


def test_the_debrief_keeps_loose_ends_in_its_one_entry_and_one_undo(table, mission):
    debrief(table, mission, outcome="failure")
    assert standing() == {"Get Brandt across": TABLE, "Keep the film.": GM, "Uschi is the mole": GM}
    ending = table.last_entry
    do(table.gm, undo, ending)
    assert standing() == {}
    assert str(ending) in log(table.jo)
    assert "Uschi" not in get(table.jo, "log").text


def test_a_debriefs_thread_is_previewed_and_leaves_no_trace_once_hidden(table, mission):
    assert "“Uschi is the mole” is an open thread" in get(table.gm, "debrief", mission.key).text
    thread = Thread.objects.filter(question="Uschi is the mole")
    key = next(each.key for each in loose_ends(mission) if not each.objective)
    debrief(table, mission, **{f"thread-{key}": TABLE})
    assert "Uschi is the mole" in get(table.jo, "threads").text
    do(table.gm, show_thread, thread.get(), shown=False)
    assert "Uschi is the mole" not in get(table.jo, "log").text


def test_a_conclusion_with_a_clue_missed_is_offered_but_not_proposed(table, mission):
    tunnel = do(table.gm, type_clue, mission, None, "A spade -> There is a tunnel").conclusion
    assert "There is a tunnel · 1 of 2 clues found" in get(table.gm, "debrief", mission.key).text
    debrief(table, mission)
    assert standing() == {"Uschi is the mole": GM}
    do(table.gm, undo, table.last_entry)
    debrief(table, mission, **{f"thread-{tunnel.key}": TABLE})
    assert standing()["There is a tunnel"] == TABLE


def test_a_threads_place_does_not_tell_how_long_it_was_secret(table):
    early = do(table.gm, add_thread, "Why now?")
    do(table.jo, add_thread, "Who paid Karl?")
    do(table.gm, show_thread, early, True)
    page = get(table.tom, "threads").text
    assert page.index("Who paid Karl?") < page.index("Why now?")


def test_the_recap_has_the_clues_that_the_whole_team_holds_in_the_order_found(table, mission):
    late, early, private, mistake = (
        do(table.gm, type_clue, mission, None, text)
        for text in ("A lie (false)", "At ||NIGHTJAR||", "Vera’s own", "A slip")
    )
    for clue in (early, late, mistake):
        do(table.gm, give_clue, clue)
    do(table.gm, give_clue, private, table.vera)
    do(table.gm, take_back, mistake)
    assert tell_mission(mission).endswith(f":\n\n- Wet clay.\n- At {BAR}.\n- A lie.")


def test_a_success_leaves_no_objective_unfinished(table, mission):
    debrief(table, mission)
    assert standing() == {"Uschi is the mole": GM}


def test_an_old_debrief_form_keeps_no_objective_that_it_did_not_show(table, mission):
    sent = proposed(get(table.gm, "debrief", mission.key).context["form"])
    do(table.gm, set_value, mission, "objective", "Kill NIGHTJAR.")
    let_go = {f"thread-{loose_ends(mission)[-1].key}": ""}
    post(table.gm, "debrief", mission.key, **sent | let_go | {"outcome": "failure"})
    assert (Mission.objects.get().outcome, standing()) == ("failure", {})


def test_an_unrevealed_briefings_objective_is_the_gms_and_a_long_one_is_cut_short(table):
    mission = do(table.gm, start_mission, generate=False)
    do(table.gm, set_value, mission, "objective", "Get the plans. " * 20)
    (end,) = loose_ends(mission)
    assert end.audience == GM
    assert end.question.endswith("plans. Get the…")
    assert len(end.question) <= limits.NAME
