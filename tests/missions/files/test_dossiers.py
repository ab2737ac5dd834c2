import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.jobs import queue
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Job
from campaign.reading.audiences import GM, TABLE, only
from missions.demo.stage import do, stock
from missions.files.dossiers.briefings import cast_of, keep_briefing
from missions.files.dossiers.operations import open_dossier, reveal, tie
from missions.files.people.operations import give_sheet
from missions.models import Dossier, Mission, Tie
from missions.preparing.briefings.operations import reveal_briefing
from missions.running import operations as missions
from rules.refusal import Refusal
from tests.support.crawl import without_times
from tests.support.drafts import seeded
from tests.support.table import client_for

pytestmark = pytest.mark.django_db


def address(seat, route, *records):
    return reverse(route, args=[seat.campaign.key, *(each.key for each in records)])


def read(seat, route, *records, **query):
    return without_times(client_for(seat).get(address(seat, route, *records), query).text)


def post(seat, route, *records, **data):
    client = client_for(seat, headers={"HX-Request": "true"})
    return client.post(address(seat, route, *records), data)


def person(seat, name, text="", gm_notes="", audience=TABLE):
    return do(seat, open_dossier, "person", name, text, gm_notes, audience)


def test_links_ignore_case_and_accents_and_lead_back(table):
    elodie = person(table.gm, "Élodie Жуков")
    rusk = person(table.gm, "Rusk", "Pays [[ elodie  жуков ]].")

    assert f'href="{elodie.get_absolute_url()}">elodie' in read(table.jo, "dossier", rusk)
    assert rusk.key in read(table.jo, "dossier", elodie)
    assert elodie.key in read(table.jo, "dossiers", name="ELODIE")


def test_secrets_change_none_of_a_players_pages_and_send_them_nothing(table, pushed):
    gm, jo, tom = table.gm, table.jo, table.tom
    rusk = person(gm, "Rusk", "Fears [[Kestrel]].", audience=only(jo))
    pavel = person(gm, "Pavel")
    known = do(gm, tie, rusk, "pays", pavel, only(jo))

    def everything():
        pages = [read(jo, route) for route in ("dossiers", "dossier_names", "log")]
        return [pushed(jo), *pages, *(read(jo, "dossier", each) for each in (rusk, pavel))]

    before = everything()
    kestrel = person(gm, "Kestrel", "Runs [[Pavel]].", audience=GM)
    person(tom, "Pavel", "Not [[Rusk]].", audience=GM)
    do(gm, tie, kestrel, "runs", pavel, TABLE)
    do(gm, tie, pavel, "betrayed", rusk)
    do(gm, set_value, rusk, "gm_notes", "Owns [[Pavel]].")
    do(gm, give_sheet, rusk, stock(gm, "Assassin", shown=False)[0])
    for record in (rusk, known, kestrel):
        do(gm, reveal, record, only(tom) if record == kestrel else only(jo, tom))
    do(gm, undo, table.last_entry)

    assert everything() == before
    assert "Rusk pays Pavel" in read(tom, "dossier", rusk)
    assert "Pavel betrayed Rusk" in read(gm, "dossier", rusk)


def test_revealing_and_taking_back_reach_the_open_page(table, pushed):
    rusk = person(table.gm, "Rusk", audience=GM)
    post(table.gm, "reveal_dossier", rusk, audience=table.jo.key)
    assert "Rusk" in read(table.jo, "dossiers")
    post(table.gm, "reveal_dossier", rusk)

    assert "Rusk" not in read(table.jo, "dossiers")
    assert ("Rusk" in pushed(table.jo), pushed(table.tom)) == (True, "")
    assert rusk.key not in pushed.showing(table.jo)


def test_a_player_who_shares_neither_sees_nor_changes_whom_the_gm_told(table):
    notes = person(table.jo, "Notes", audience=GM)
    before = read(table.jo, "reveal_dossier", notes)
    do(table.gm, reveal, notes, only(table.jo, table.tom))

    assert read(table.jo, "reveal_dossier", notes) == before
    post(table.jo, "reveal_dossier", notes)
    assert list(Dossier.objects.visible_to(table.tom)) == [notes]


def test_a_name_is_refused_only_to_the_writer_who_has_used_it(table):
    secret = person(table.gm, "Kestrel", audience=GM)
    assert post(table.jo, "new_dossier", name="kestrel", sort="person").status_code == 200
    assert "already" in post(table.gm, "new_dossier", name=" KESTREL", sort="thing").text
    with pytest.raises(Refusal, match="already"):
        do(table.gm, set_value, person(table.gm, "Rusk"), "name", "kestrel")

    assert read(table.gm, "dossier_names", name="kes") == '{"names": ["Kestrel", "kestrel (Jo)"]}'
    post(table.gm, "add_tie", secret, label="is", other="Kestrel (jo)", backwards="on")
    assert (Tie.objects.get().source.author, Tie.objects.get().target) == (table.jo, secret)


def test_a_secret_name_is_as_unknown_as_any_other(table):
    rusk = person(table.gm, "Rusk")
    before = post(table.jo, "add_tie", rusk, label="owes", other="Kestrel").text
    person(table.gm, "Kestrel", audience=GM)

    assert "No dossier is called “Kestrel”." in before
    assert post(table.jo, "add_tie", rusk, label="owes", other="Kestrel").text == before


def test_a_refused_picture_keeps_the_text(table):
    upload = SimpleUploadedFile("rusk.png", b"words")
    page = post(table.gm, "new_dossier", name="R", sort="person", text="Left hand", picture=upload)

    assert "rusk.png is not" in page.text
    assert "Left hand" in page.text
    assert not Dossier.objects.exists()


def test_a_shredded_dossier_leaves_the_board_until_it_is_undone(table):
    rusk, pavel = person(table.gm, "Rusk"), person(table.gm, "Pavel")
    do(table.gm, tie, rusk, "pays", pavel, TABLE)
    do(table.gm, remove, pavel)
    assert pavel.key not in read(table.jo, "dossier", rusk)
    do(table.gm, undo, table.last_entry)
    assert pavel.key in read(table.jo, "dossier", rusk)


def test_a_briefing_is_kept_once_and_revealed_later(table):
    seeded(table)
    do(table.gm, missions.start_mission, scenes=False)
    queue.run_job(Job.objects.get().pk)
    kept = do(table.gm, keep_briefing, Mission.objects.get(), reveal=True)
    assert not Dossier.objects.visible_to(table.jo).exists()

    do(table.gm, reveal_briefing)
    assert "Reveal its dossiers" in read(table.gm, "mission")
    post(table.gm, "keep_briefing", Mission.objects.get(), facts=list(kept), reveal="on")
    assert set(Dossier.objects.visible_to(table.jo)) == set(kept.values())
    assert len(set(Dossier.objects.values_list("name"))) == Dossier.objects.count()
    assert Tie.objects.count() == 3
    assert kept["organisation"].key in read(table.jo, "dossier", kept["villain"])
    do(table.gm, undo, table.last_entry)
    assert not Dossier.objects.visible_to(table.jo).exists()


def test_a_briefing_reuses_a_dossier_by_its_name_and_never_by_a_secret_alias(table):
    seeded(table)
    do(table.gm, missions.start_mission, scenes=False)
    queue.run_job(Job.objects.get().pk)
    cast = cast_of(Mission.objects.get())
    mole = person(table.gm, "Mole", f'---\naliases: ["{cast["villain"]}"]\n---\n', audience=GM)
    contact = person(table.gm, cast["contact"].upper())

    kept = do(table.gm, keep_briefing, Mission.objects.get())
    assert kept["contact"] == contact
    assert kept["villain"] != mole


def test_two_thousand_dossiers_take_no_more_queries_than_a_few(table):
    hub, shared = person(table.gm, "Hub"), {"campaign": table.campaign, "audience": TABLE}

    def grow(numbers):
        made = Dossier.objects.bulk_create(
            Dossier(sort="person", name=f"Agent {n}", text="[[Hub]]", **shared) for n in numbers
        )
        Tie.objects.bulk_create(
            Tie(source=each, label="owes", target=hub, stamp=each.pk, **shared) for each in made
        )
        with CaptureQueriesContext(connection) as queries:
            for seat in (table.gm, table.jo):
                assert len(read(seat, "dossiers") + read(seat, "dossier", hub)) < 60_000
        return len(queries)

    assert grow(range(2)) >= grow(range(2, 2000))
    last_page = read(table.jo, "dossier", hub, ties=334)
    assert re.findall(r'aria-label="Agent (\d+) owes Hub"', last_page) == ["1998", "1999"]


def test_a_tie_is_refused_if_its_maker_knows_of_it_and_is_on_the_board_once(table):
    rusk, pavel = person(table.gm, "Rusk"), person(table.gm, "Pavel")
    secret = do(table.gm, tie, rusk, "owes", pavel)
    again = post(table.gm, "add_tie", rusk, label=" Owes", other="Pavel")
    assert "is already on the board" in again.text

    do(table.jo, tie, rusk, "owes", pavel)  # a refusal would give the secret away
    with pytest.raises(Refusal, match="already"):
        do(table.jo, tie, rusk, "OWES", pavel)
    do(table.gm, reveal, secret, TABLE)
    do(table.gm, tie, pavel, "owes", rusk, TABLE)

    for seat, rows in ((table.gm, 3), (table.jo, 2), (table.tom, 2)):
        shown = client_for(seat).get(rusk.get_absolute_url()).context
        assert (len(shown["board"].pins), len(shown["ties"])) == (2, rows)
