"""One tap is one undo, and it strands no fight, mission or game session, and leaves no name."""

from random import Random

import pytest

from campaign.calendar.operations import end_session, start_session
from campaign.log.notes import write_note
from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Entry, GameSession, StateOfPlay
from campaign.reading.audiences import TABLE, only
from characters.actions import operations
from characters.creation.operations import show_opponents
from characters.gear.operations import add_item, hand_over
from characters.models import Character, OpenQuestion
from missions.afterwards.debriefs.operations import end_mission
from missions.demo.stage import act, answer, brief, do, next_turn, plan_force, stock, weapon
from missions.files.dossiers.operations import open_dossier, reveal
from missions.files.reports.operations import file_report
from missions.models import Dossier, Mission, Report
from missions.preparing.briefings.operations import spring_setback
from missions.preparing.planner.fights import send_in
from missions.running.fights.operations import end_fight, start_fight
from missions.running.operations import move_to, start_mission
from rules.figures import Phase
from rules.refusal import Refusal
from tests.support.crawl import crawl
from tests.support.table import client_for, concerns_of, insist, now
from tests.support.visits import at, get, post


def tap(table, operation, *args, **kwargs):
    """The GM's. Gives the first entry that it wrote."""
    do(table.gm, operation, *args, **kwargs)
    return Entry.objects.get(stamp=table.last_entry.tap)


def redo(table):
    insist(table.gm, Entry.objects.filter(sort="undo", undone=False, cause="").latest("stamp"))


def begin_fight(table):
    return tap(table, start_fight, [table.vera.key, table.miles.key, table.guard.key], "The yard")


def fight():
    fighters = Character.objects.filter(archived=False).exclude(turn="").order_by("place")
    return StateOfPlay.objects.get().round, list(fighters.values_list("name", "turn"))


def offer(entry, words):
    return next(n for n, each in enumerate(entry.working["offers"]) if words in each["label"])


@pytest.fixture
def armed(table):
    do(table.gm, add_item, table.vera, "Glock 17")
    return {"subject": weapon(table.vera), "target": table.guard.key}


def test_a_miss_goes_with_the_point_spent_on_it_and_the_wound_that_bought(
    table, armed, monkeypatch
):
    monkeypatch.setattr("characters.actions.runner.SOURCE", Random(1))
    before = now(table.vera), now(table.guard)
    miss = act(table.jo, table.vera, "attack", "1 1 1", **armed)
    do(table.jo, operations.take_offer, miss, offer(miss, "Spend"))
    after = now(table.vera), now(table.guard)
    assert (after[0].pools != before[0].pools, after[1].hurt) == (True, True)

    do(table.gm, undo, miss)
    assert (now(table.vera), now(table.guard)) == before
    redo(table)
    assert (now(table.vera), now(table.guard)) == after


def test_a_point_is_not_restored_without_the_roll_that_it_was_spent_on(table):
    roll = act(table.jo, table.vera, "roll", "1 1 1", subject="Sincerity", way="skill")
    do(table.jo, operations.take_offer, roll, 0)
    do(table.jo, undo, table.last_entry)
    unspent = table.last_entry
    do(table.gm, undo, roll)
    with pytest.raises(Refusal, match="Restore that first"):
        do(table.jo, undo, unspent)


@pytest.mark.parametrize("sort", ["edit", "undo"])
def test_undoing_an_overruling_by_either_of_its_entries_brings_back_the_hit(table, sort):
    aim = {"subject": table.guard.items.get(name="Glock 17").key, "target": table.vera.key}
    hit = act(table.gm, table.guard, "attack", "5 2", "6 4", "5 3 2", **aim)
    hurt = now(table.vera), now(table.guard)
    do(table.gm, operations.take_offer, hit, offer(hit, "miss"))
    missed = now(table.vera), now(table.guard)
    assert missed != hurt

    do(table.gm, undo, Entry.objects.filter(sort=sort).latest("stamp"))
    assert (now(table.vera), now(table.guard)) == hurt
    redo(table)
    assert (now(table.vera), now(table.guard)) == missed


def test_undo_last_takes_the_whole_start_of_a_fight_and_not_its_last_initiative_roll(table):
    begin_fight(table)
    begun = fight()
    post(table.gm, "undo_last", newest=table.last_entry.stamp)
    assert fight() == (None, [])
    redo(table)
    assert fight() == begun


def test_initiative_that_was_still_to_be_rolled_comes_back_with_its_fight(table):
    table.campaign.seats.update(real_dice=True)
    start = begin_fight(table)
    asked = list(OpenQuestion.objects.all())
    do(table.gm, undo, start)
    assert not OpenQuestion.objects.exists()
    assert "/questions/" not in get(table.jo, "sheet", table.vera.key).text

    redo(table)
    assert (list(OpenQuestion.objects.all()), len(asked)) == (asked, 3)
    assert "/questions/" in get(table.jo, "sheet", table.vera.key).text
    answer(table.gm, "")


@pytest.mark.parametrize("ended", [False, True])
def test_undoing_the_start_of_a_fight_leaves_none_whatever_happened_in_it(table, ended):
    start = begin_fight(table)
    for _ in range(4):
        next_turn(table.gm)
    stock(table.gm, "Assassin")
    shot = act(table.gm, table.vera, "roll", subject="Stealth")
    if ended:
        do(table.gm, end_fight)
    played = fight()

    (concern,) = concerns_of(table.gm, start)
    assert "Round 2 begins" in map(str, concern.entries)
    assert not any(each.undone for each in concern.entries)
    insist(table.gm, start)
    assert fight() == (None, [])
    assert not Entry.objects.get(pk=shot.pk).undone
    redo(table)
    assert fight() == played


def test_a_force_goes_back_with_the_fight_that_it_started(table):
    do(table.gm, start_mission, generate=False)
    tap(table, send_in, plan_force(table.gm, "Guard", "Porters"))
    do(table.gm, undo, Entry.objects.get(subject="A fight"))
    assert (fight(), StateOfPlay.objects.get().phase) == ((None, []), "tape")
    assert Character.objects.filter(archived=False).count() == 3


def test_two_fights_are_never_under_way_at_once(table):
    first, end = begin_fight(table), tap(table, end_fight)
    second = begin_fight(table)
    running = fight()
    with pytest.raises(Refusal, match="Another fight has begun since"):
        do(table.gm, undo, end)
    insist(table.gm, first)
    assert fight() == running
    redo(table)

    do(table.gm, undo, second)
    unstarted = table.last_entry
    do(table.gm, undo, end)
    assert len(fight()[1]) == 3
    with pytest.raises(Refusal, match="another fight is in the way"):
        do(table.gm, undo, unstarted)


def test_a_turn_is_not_restored_into_a_fight_that_was_undone(table):
    start = begin_fight(table)
    next_turn(table.gm)
    post(table.gm, "undo_last", newest=table.last_entry.stamp)
    unturned = table.last_entry
    do(table.gm, undo, start)
    with pytest.raises(Refusal, match="part of a fight"):
        do(table.gm, undo, unturned)


def test_a_debrief_is_undone_only_after_the_next_missions_start(table):
    old = do(table.gm, start_mission, generate=False)
    debrief, start = tap(table, end_mission), tap(table, start_mission, generate=False)
    do(table.gm, move_to, Phase.MISSION_TIME)
    with pytest.raises(Refusal, match="Another mission has begun since"):
        do(table.gm, undo, debrief)

    insist(table.gm, start)
    assert StateOfPlay.objects.values_list("mission", "phase").get() == ("", "no_mission")
    do(table.gm, undo, debrief)
    assert StateOfPlay.objects.values_list("mission", "phase").get() == (old.key, "tape")
    assert Mission.objects.get(archived=False).ended is None


def test_a_mission_is_never_debriefed_twice_over(table):
    do(table.gm, start_mission, generate=False)
    do(table.gm, undo, tap(table, end_mission))
    undone, second = table.last_entry, tap(table, end_mission)
    assert concerns_of(table.gm, undone)[0].entries == (second,)


def test_a_game_session_is_reopened_only_after_the_next_ones_start_is_undone(table):
    first = do(table.gm, start_session, [])
    end, start = tap(table, end_session, "At the bridge."), tap(table, start_session, [])
    do(table.gm, end_session, "")
    with pytest.raises(Refusal, match="Another game session has begun since"):
        do(table.gm, undo, end)

    insist(table.gm, start)
    do(table.gm, undo, end)
    assert (
        StateOfPlay.objects.get().open_session == GameSession.objects.get(archived=False) == first
    )


def show(table):
    return tap(table, show_opponents, stock(table.gm, "Assassin", 1, "Kestrel", shown=False))


def add_on_show(table):
    begin_fight(table)
    stock(table.gm, "Assassin", 1, "Kestrel")
    return Entry.objects.get(headline="adds Kestrel")


def show_by_hand(table):
    (kestrel,) = stock(table.gm, "Assassin", 1, "Kestrel", shown=False)
    return tap(table, set_value, kestrel, "audience", TABLE)


def reveal_dossier(table):
    return tap(table, reveal, do(table.gm, open_dossier, "person", "Kestrel"), TABLE)


def give_report(table):
    return tap(table, file_report, Report(title="Kestrel"), only(table.jo))


def spring(table):
    brief(table.gm, {"objective": "Get in.", "setback": "Kestrel is waiting."})
    return tap(table, spring_setback)


def note_to_the_table(table):
    return tap(table, write_note, "Kestrel is the mole.", TABLE)


def all_that_jo_sees(table):
    jo = table.jo
    pages = crawl(client_for(jo), at(jo, "home"), at(jo, "log"))
    found = get(jo, "search", q="kestrel").context["groups"]
    return "".join(pages.values()) + "Kestrel" * bool(found)


@pytest.mark.parametrize(
    "tell",
    [show, add_on_show, show_by_hand, reveal_dossier, give_report, spring, note_to_the_table],
)
def test_what_was_shown_is_taken_back_from_every_page_and_comes_back_with_a_redo(
    table, pushed, tell
):
    shown = tell(table)
    assert "Kestrel" in get(table.jo, "log").text
    for _ in range(2):  # the second time, a redo has quoted it too
        sent = len(pushed(table.jo))
        do(table.gm, undo, shown)
        assert "Kestrel" not in pushed(table.jo)[sent:] + pushed.showing(table.jo)
        redo(table)
        assert "Kestrel" in get(table.jo, "log").text
        assert "Log" in [
            each.heading for each in get(table.jo, "search", q="kestrel").context["groups"]
        ]
    do(table.gm, undo, shown)
    assert "Kestrel" not in all_that_jo_sees(table)
    assert "Kestrel" in get(table.gm, "log").text


def test_undoing_one_seats_reveal_leaves_the_seat_that_was_told_later(table):
    kestrel = do(table.gm, open_dossier, "person", "Kestrel")
    to_jo = tap(table, reveal, kestrel, only(table.jo))
    do(table.gm, reveal, kestrel, only(table.jo, table.tom))
    do(table.gm, undo, to_jo)
    assert Dossier.objects.get().audience == only(table.tom)


def test_an_undo_leaves_no_two_dossiers_of_one_name(table):
    rusk = do(table.gm, open_dossier, "person", "Rusk")
    renamed = tap(table, set_value, rusk, "name", "Kestrel")
    namesake = tap(table, open_dossier, "person", "Rusk")
    with pytest.raises(Refusal, match="already a dossier called Rusk"):
        do(table.gm, undo, renamed)

    unopened = tap(table, undo, namesake)
    do(table.gm, undo, renamed)
    with pytest.raises(Refusal, match="already a dossier called Rusk"):
        do(table.gm, undo, unopened)


def test_an_agent_is_not_unmade_unasked_with_what_another_handed_them(table):
    do(table.tom, hand_over, do(table.tom, add_item, table.miles, "Notebook"), table.vera)
    made = Entry.objects.get(subject="Vera", headline="joins the team")
    assert [each.text for each in concerns_of(table.gm, made)] == [
        "Vera has Notebook now, and loses it."
    ]
    with pytest.raises(Refusal, match="Ask the GM"):
        do(table.jo, undo, made)
