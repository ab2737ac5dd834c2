import pytest

from campaign import limits
from campaign.log.cards import card, log_of
from campaign.log.undo import undo
from campaign.models import Seat
from missions.afterwards.debriefs.operations import end_mission
from missions.demo.stage import do
from missions.models import Clock, Mission
from missions.preparing.shelf.operations import prepare_mission
from missions.running.clocks.lines import read_clock
from missions.running.clocks.operations import add_clock, amend_clock, tick
from missions.running.operations import put_aside, run_mission, start_mission
from rules.refusal import Refusal
from tests.support.visits import flowing, get, post, proposed

pytestmark = pytest.mark.django_db


def log(seat):
    return [str(each) for each in log_of(seat)]


def filled(clock):
    return Clock.objects.get(pk=clock.pk).filled


def sees(seat, name):
    shown = name in get(seat, "home").text.split('id="clocks"')[1].split("</section>")[0]
    assert shown == Clock.objects.visible_to(seat).filter(name=name).exists()
    return shown


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Curfew 6", ("Curfew", 6, "")),
        ("  Élodie   suspects  12 ", ("Élodie suspects", 12, "")),
        ("Curfew", ("Curfew", 6, "")),
        ("Curfew (4)", ("Curfew", 4, "")),
        ("Curfew: 4", ("Curfew", 4, "")),
        ("Curfew, 8 Segments.", ("Curfew", 8, "")),
        ("Flight 714", ("Flight 714", 6, "")),
        ("Gate 3 closes 4", ("Gate 3 closes", 4, "")),
        ("Curfew 4: patrols of 3", ("Curfew", 4, "patrols of 3")),
        ("Stasi: alert 4 - they raid", ("Stasi: alert", 4, "they raid")),
        ("Curfew: the patrols double", ("Curfew", 6, "the patrols double")),
    ],
)
def test_a_typed_line_gives_a_name_segments_and_a_note(line, read):
    assert read_clock(line) == read


@pytest.mark.parametrize(
    ("line", "why"),
    [("Curfew 13", "2 to 12"), ("Curfew 1", "2 to 12"), ("6", "a name"), (" ", "a name")],
)
def test_a_line_that_is_no_clock_is_refused_in_words(table, line, why):
    assert why in post(table.gm, "add_campaign_clock", line=line).text
    assert not Clock.objects.exists()


def test_a_typed_clock_is_secret_unless_the_gm_says_otherwise(table):
    post(table.gm, "add_campaign_clock", line="Kessler suspects 4")
    post(table.gm, "add_campaign_clock", line="Curfew 6", to="table")
    assert sees(table.jo, "Curfew")
    assert not sees(table.jo, "Kessler suspects")
    assert "Kessler" not in " ".join(log(table.jo))


def test_each_tap_counts_and_an_early_one_can_be_undone_and_redone(table):
    clock = do(table.gm, add_clock, "Curfew", 6, shown=True)
    post(table.gm, "tick_clock", clock.key, by=1)
    first = table.last_entry
    for by in (1, 1, 1, -1):
        post(table.gm, "tick_clock", clock.key, by=by)
    assert log(table.jo)[0] == "Curfew: 3 of 6"
    do(table.gm, undo, first)
    assert filled(clock) == 2
    do(table.gm, undo, table.last_entry)
    assert filled(clock) == 3


def test_the_note_comes_up_for_the_gm_alone_when_it_fills(table):
    clock = do(table.gm, add_clock, "Curfew", 2, shown=True, note="The patrols *double*.")
    do(table.gm, tick, clock)
    assert "patrols" not in get(table.gm, "gm_screen").text
    do(table.gm, tick, clock)
    assert get(table.gm, "gm_screen").text.count("The patrols <em>double</em>.") == 2
    assert card(table.last_entry, table.jo).lines == []
    for route in ("home", "log", "mission"):
        assert "patrols" not in get(table.jo, route).text
    assert "Curfew" not in get(table.jo, "search", q="patrols").text
    assert "Curfew" in get(table.gm, "search", q="patrols").text
    assert "already at 2 of 2" in post(table.gm, "tick_clock", clock.key, by=1).text


def test_showing_a_clock_shows_none_of_its_past_and_undo_takes_the_showing_back(table):
    before = log(table.jo)
    clock = do(table.gm, add_clock, "NIGHTJAR", 6)
    for by in (1, 1, -1):
        do(table.gm, tick, clock, by)
    do(table.gm, amend_clock, clock, shown=True, name="Curfew", segments=4)
    showing = table.last_entry
    assert log(table.jo) == ["Curfew: 1 of 4", *before]
    assert card(showing, table.jo).changes == []
    for path in ("name", "filled", "segments"):
        assert get(table.jo, "value", "clock", clock.key, path=path).context["past"] == []
    do(table.gm, undo, showing)
    assert log(table.jo) == before


def test_hiding_a_clock_and_editing_its_note_tell_the_players_nothing(table):
    clock = do(table.gm, add_clock, "Curfew", 6, shown=True)
    before = log(table.jo)
    do(table.gm, amend_clock, clock, note="They raid.")
    assert log(table.jo) == before
    do(table.gm, amend_clock, clock, name="NIGHTJAR", shown=False)
    assert log(table.jo) == before[1:]
    assert get(table.jo, "value", "clock", clock.key, path="name").status_code == 404


def test_a_missions_clock_is_on_the_table_only_while_the_mission_runs(table):
    gm, jo, before = table.gm, table.jo, log(table.gm)
    mission = do(gm, prepare_mission, "Nightingale")
    post(gm, "add_clock", mission.key, line="Curfew 6", to="table")
    clock = Clock.objects.get()
    do(gm, tick, clock)
    assert (sees(jo, "Curfew"), log(gm)) == (False, before)
    assert "shown in play" in get(gm, "shelved", mission.key).text
    do(gm, run_mission, mission)
    assert sees(jo, "Curfew")
    assert "1 of 6" in get(jo, "mission").text
    do(gm, put_aside)
    assert not sees(jo, "Curfew")
    post(gm, "tick_clock", clock.key, by=1)  # it waited in the outbox
    assert "Curfew" not in " ".join(log(jo))
    do(gm, run_mission, Mission.objects.get())
    assert (sees(jo, "Curfew"), filled(clock)) == (True, 2)
    do(gm, end_mission)
    assert not sees(jo, "Curfew")
    assert "2 of 6" in get(gm, "shelved", mission.key).text


def test_a_clock_handed_to_the_campaign_outlives_its_mission(table):
    mission = do(table.gm, start_mission, generate=False)
    clock = do(table.gm, add_clock, "The leak", 8, mission, shown=True)
    sent = proposed(get(table.gm, "amend_clock", clock.key).context["form"])
    do(table.gm, amend_clock, clock, name="The mole")  # in another tab
    post(table.gm, "amend_clock", clock.key, **sent | {"owner": "campaign"})
    do(table.gm, end_mission)
    assert sees(table.jo, "The mole")


def test_fewer_segments_cut_what_is_filled_and_undo_gives_it_back(table):
    clock = do(table.gm, add_clock, "Curfew", 8)
    do(table.gm, tick, clock, 6)
    do(table.gm, amend_clock, clock, segments=4)
    assert filled(clock) == 4
    do(table.gm, undo, table.last_entry)
    assert filled(clock) == 6
    do(table.gm, amend_clock, clock, segments=12)
    widening = table.last_entry
    do(table.gm, tick, clock, 5)
    do(table.gm, undo, widening)
    assert filled(clock) == 8


def test_a_removed_mission_takes_its_clocks_with_it(table):
    mission = do(table.gm, prepare_mission, "Nightingale")
    clock = do(table.gm, add_clock, "Curfew", 6, mission)
    Mission.objects.update(archived=True)
    assert not Clock.objects.visible_to(Seat.objects.get(pk=table.gm.pk)).exists()
    assert post(table.gm, "tick_clock", clock.key, by=1).status_code == 404


def test_names_stay_text_and_the_limit_is_named(table, monkeypatch):
    monkeypatch.setattr(limits, "CLOCKS", 1)
    do(table.gm, add_clock, "<b>Curfew</b>", 6, shown=True)
    assert "&lt;b&gt;Curfew" in flowing(get(table.jo, "home"))
    with pytest.raises(Refusal, match="at most 1 clocks"):
        do(table.gm, add_clock, "Dawn", 4)


def test_a_note_with_a_line_for_each_segment_shows_the_gm_the_latest(table):
    note = "1. The watch is doubled.\n2. NIGHTJAR lands.\n3. The case is opened."
    clock = do(table.gm, add_clock, "The case", 3, None, True, note)
    assert "watch is doubled" not in get(table.gm, "gm_screen").text
    do(table.gm, tick, clock, 2)
    screen = get(table.gm, "gm_screen").text
    assert ("NIGHTJAR lands" in screen, "case is opened" in screen) == (True, False)
    assert "NIGHTJAR" not in get(table.jo, "home").text
