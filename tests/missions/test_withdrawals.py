"""What is withdrawn from players leaves their logs. Each secret here is called Zagreb."""

import pytest

from campaign.log.events import PLAIN
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry
from campaign.people.seats.operations import add_seat
from campaign.reading.audiences import GM, TABLE, only
from missions.afterwards.threads.operations import add_thread, close_thread, show_thread
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, reveal, tie
from missions.files.handouts.operations import add_pictures, show, take_back
from missions.files.handouts.pins import place_pin, reveal_pin
from missions.files.reports.operations import expose, file_report, give, pass_on
from missions.models import Report
from missions.preparing.clues.giving import give_clue
from missions.preparing.clues.operations import type_clue
from missions.running.clocks.operations import add_clock, amend_clock, tick
from missions.running.operations import put_aside, start_mission
from missions.tradecraft.covers.operations import add_cover, connect
from tests.archives.files import exported, imported
from tests.support.pictures import prepared
from tests.support.table import insist
from tests.support.visits import get


def logged(seat):
    """How many of its entries name the secret. Its log and its search must agree with that."""
    count = sum("Zagreb" in str(each) for each in Entry.objects.visible_to(seat))
    pages = (get(seat, "log"), get(seat, "search", q="zagre"))
    assert ["Zagre" in each.text for each in pages] == [count > 0] * 2
    return count


def person(table, name="Zagreb", audience=TABLE):
    return do(table.gm, open_dossier, "person", name, audience=audience)


def shown_picture(table, holder, caption="Zagreb"):
    (picture,) = do(table.gm, add_pictures, holder, prepared(), caption=caption)
    do(table.gm, show, picture, TABLE)
    return picture


def a_report(table):
    report = do(table.gm, file_report, Report(title="Zagreb", false=True), table.tom.key)
    do(table.tom, pass_on, report, only(table.jo))
    do(table.gm, expose, report)
    do(table.gm, undo, table.last_entry)
    do(table.gm, undo, table.last_entry)
    return remove, report


def a_reports_picture(table):
    report = do(table.gm, file_report, Report(title="A call"), TABLE)
    shown_picture(table, report)
    return remove, report


def a_handout(table):
    picture = shown_picture(table, person(table, "Ilse", GM))
    do(table.jo, place_pin, picture, 5, 5, "The gate", audience=TABLE)
    return take_back, picture


def a_removed_picture(table):
    return remove, shown_picture(table, person(table, "Ilse"))


def a_pin(table):
    picture = shown_picture(table, person(table, "Ilse"), "A plan")
    return reveal_pin, do(table.gm, place_pin, picture, 5, 5, "Zagreb", audience=TABLE), GM


def a_dossier(table):
    dossier = person(table)
    do(table.gm, set_value, dossier, "sort", "place")
    do(table.gm, reveal, do(table.gm, tie, person(table, "Ilse"), "fled", dossier), TABLE)
    do(table.jo, connect, do(table.jo, add_cover, table.vera, "Agathe"), dossier, "safe_house")
    return reveal, dossier, GM


def a_tie(table):
    ilse, karl = person(table, "Ilse"), person(table, "Karl")
    return reveal, do(table.gm, tie, ilse, "went to Zagreb with", karl, TABLE), GM


def a_thread(table):
    thread = do(table.gm, add_thread, "Why Zagreb?", shown=True)
    do(table.gm, close_thread, thread, "For the money.")
    return show_thread, thread, False


def a_clock(table):
    clock = do(table.gm, add_clock, "Zagreb", 6, shown=True)
    do(table.gm, tick, clock)
    return (lambda write: amend_clock(write, clock, shown=False),)


SECRETS = [a_report, a_reports_picture, a_handout, a_removed_picture, a_pin]
SECRETS += [a_dossier, a_tie, a_thread, a_clock]


@pytest.mark.parametrize("secret", SECRETS)
def test_its_entries_go_with_it_and_come_back_with_an_undo(table, secret):
    withdrawing = secret(table)
    before = logged(table.jo)
    assert before

    do(table.gm, *withdrawing)
    withdrawal = table.last_entry
    assert (logged(table.jo), logged(table.tom)) == (0, 0)
    assert logged(table.gm) >= before
    assert "Zagreb" not in get(table.jo, "takeaway").getvalue().decode()

    do(table.gm, undo, withdrawal)
    assert logged(table.jo) == before
    do(table.gm, undo, table.last_entry)
    assert logged(table.jo) == 0
    do(table.gm, undo, withdrawal)
    assert logged(table.jo) == before


def test_entries_from_before_events_had_names_go_too(table):
    withdrawing = a_dossier(table)
    Entry.objects.update(event=PLAIN, subjects="")
    do(table.gm, *withdrawing)
    assert logged(table.jo) == 0


def test_whoever_still_knows_keeps_the_entries(table):
    do(table.gm, reveal, person(table), only(table.jo))
    assert (logged(table.jo), logged(table.tom)) == (1, 0)


def test_giving_it_again_tells_of_it_once(table):
    _, dossier, _ = a_dossier(table)
    do(table.gm, reveal, dossier, GM)
    do(table.gm, reveal, dossier, TABLE)
    assert logged(table.jo) == 1


def test_undoing_a_reveal_takes_what_was_said_of_it_since(table):
    dossier = person(table, audience=GM)
    do(table.gm, reveal, dossier, TABLE)
    revealed = table.last_entry
    do(table.gm, set_value, dossier, "sort", "place")

    insist(table.gm, revealed)
    assert logged(table.jo) == 0
    do(table.gm, undo, table.last_entry)
    assert logged(table.jo) == 2
    insist(table.gm, revealed)
    assert logged(table.jo) == 0


def test_undoing_the_making_of_a_dossier_takes_its_edits(table):
    dossier = person(table)
    opened = table.last_entry
    do(table.gm, set_value, dossier, "sort", "place")
    insist(table.gm, opened)
    assert logged(table.jo) == 0


def test_restoring_a_delivery_of_a_withdrawn_report_tells_nobody(table):
    report = do(table.gm, file_report, Report(title="Zagreb"))
    do(table.gm, give, report, TABLE)
    do(table.gm, undo, table.last_entry)
    undoing = table.last_entry
    do(table.gm, remove, report)

    insist(table.gm, undoing)
    assert logged(table.jo) == 0


def test_a_player_can_take_away_their_own_pin_and_undo_that(table):
    picture = shown_picture(table, person(table, "Ilse"), "A plan")
    do(table.jo, remove, do(table.jo, place_pin, picture, 5, 5, "Zagreb", audience=TABLE))
    assert (logged(table.jo), logged(table.tom)) == (2, 0)
    do(table.jo, undo, table.last_entry)
    assert logged(table.tom) == 1


def test_what_players_see_removed_or_put_aside_stays_in_their_logs(table):
    mission = do(table.gm, start_mission, generate=False)
    clock = do(table.gm, add_clock, "Zagreb", 6, mission, shown=True)
    do(table.gm, tick, clock)
    ticked = table.last_entry
    do(table.gm, put_aside)
    insist(table.gm, ticked)
    assert logged(table.jo) == 3
    do(table.gm, remove, person(table))
    assert logged(table.jo) == 5


def test_a_teams_clue_stays_in_a_newcomers_log(table):
    clue = do(table.gm, type_clue, do(table.gm, start_mission, generate=False), None, "Zagreb")
    do(table.gm, give_clue, clue)
    ana = do(table.campaign, add_seat, "Ana")
    do(table.jo, pass_on, clue.report, only(ana))
    do(table.gm, undo, table.last_entry)
    assert logged(ana) == 1


def test_a_withdrawal_survives_an_archive(table):
    do(table.gm, *a_report(table))
    gm = imported(exported(table.campaign))
    jo = gm.campaign.seats.get(name="Jo")
    assert logged(jo) == 0
    do(gm, undo, Entry.objects.get(campaign=gm.campaign, event="record.removed"))
    assert logged(jo)
