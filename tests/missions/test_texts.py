"""Every kind of text is rendered alike, wherever it is read."""

import re

import pytest

from campaign.calendar.operations import end_session, start_session
from campaign.log.notes import write_note
from campaign.log.values.edits import remove, set_value
from campaign.reading.audiences import GM, TABLE
from missions.demo.stage import brief, do
from missions.files.dossiers.operations import open_dossier, reveal
from missions.files.messages.operations import message_player
from missions.files.reports.operations import file_report
from missions.models import Mission, Report
from missions.tradecraft.covers.operations import add_cover
from tests.support.crawl import without_times
from tests.support.visits import at, get

TEXT = "See [[Volkova|the Colonel]]. **Do not** be late."


def dossier(table):
    return "dossier", do(table.gm, open_dossier, "person", "Pavel", TEXT, audience=TABLE).key


def report(table):
    return "report", do(table.gm, file_report, Report(title="Train", text=TEXT), TABLE).key


def briefing(table):
    brief(table.gm, {"objective": TEXT})
    return ("mission",)


def recap(table):
    brief(table.gm, {"objective": "Wait."})
    mission = Mission.objects.get()
    Mission.objects.update(ended=1)
    do(table.gm, set_value, mission, "recap", TEXT)
    return "shelved", mission.key


def message(table):
    do(table.gm, message_player, table.jo, TEXT)
    return "line", table.jo.key


def legend(table):
    do(table.gm, add_cover, table.vera, "Agathe", TEXT)
    return ("covers",)


def agents_notes(table):
    do(table.gm, set_value, table.vera, "notes", TEXT)
    return "sheet", table.vera.key


def game_session(table):
    do(table.gm, start_session, [])
    do(table.gm, end_session, TEXT)
    return ("home",)


def note(table):
    do(table.gm, write_note, TEXT, TABLE)
    return ("log",)


@pytest.mark.parametrize(
    "write", [dossier, report, briefing, recap, message, legend, agents_notes, game_session, note]
)
def test_a_text_is_rendered_and_its_links_follow_their_dossier_on_an_open_page(
    table, pushed, write
):
    gm, jo = table.gm, table.jo
    pushed.addresses = lambda seat: []
    route = write(table)
    pushed.addresses = lambda seat: [at(jo, *route)] if seat == jo else []

    def link():
        return re.search(r"See (<[^>]+>)the Colonel", pushed.showing(jo))[1]

    before = get(jo, *route).text
    volkova = do(gm, open_dossier, "person", "Volkova", audience=GM)
    assert "<strong>Do not</strong>" in before
    assert without_times(get(jo, *route).text) == without_times(before)
    found = get(jo, "search", q="colonel").text
    assert ". Do not be late." in found
    assert "Volkova" not in before + found + get(jo, "log").text

    dead, live = '<span class="unfiled">', f'<a href="{volkova.get_absolute_url()}">'
    do(gm, reveal, volkova, TABLE)
    assert link() == live
    do(gm, reveal, volkova, GM)
    assert link() == dead
    do(gm, set_value, volkova, "name", "Kestrel")
    do(gm, reveal, volkova, TABLE)
    other = do(gm, open_dossier, "person", "Volkova", audience=TABLE)
    assert link() == live
    do(gm, remove, volkova)
    assert other.key in link()
    do(gm, remove, other)
    assert link() == dead
