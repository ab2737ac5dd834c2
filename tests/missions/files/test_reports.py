import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.log.undo import undo
from campaign.people.seats.operations import add_seat
from campaign.reading.audiences import GM, TABLE, only
from campaign.texts.hidden import BAR, cut, passages_in
from characters.actions.operations import answer
from characters.models import OpenQuestion
from missions.demo.stage import act, do
from missions.files.dossiers.operations import open_dossier
from missions.files.reports.operations import amend, expose, file_report, give, pass_on
from missions.models import Report
from rules.refusal import Refusal
from tests.support.crawl import without_times
from tests.support.tabs import element
from tests.support.visits import at, get, post, proposed

TEXT = "She leaves on ||Thursday|| with ||NIGHTJAR||."


def pages_of(seat, report):
    pages = [get(seat, route) for route in ("reports", "log", "home", "my_sheet")]
    pages += [get(seat, "report", report.key), get(seat, "pass_report", report.key)]
    pages += [get(seat, "search", q=word) for word in ("leaves", "Thursday")]
    return without_times("".join(each.text for each in pages))


def filed(table, to, cleared=GM, **fields):
    report = Report(**{"title": "The train", "text": TEXT} | fields)
    return do(table.gm, file_report, report, to, cleared)


def passages(text):
    return passages_in(text, bars=True)


def text_for(seat, report):
    return Report.objects.get(pk=report.pk).view(seat).text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a ||b|| c", f"a {BAR} c"),
        ("a ||a much longer passage\nof two lines|| c", f"a {BAR} c"),
        ("||one||||two||", BAR),
        ("a ||never closed", f"a {BAR}"),
        ("a |||| c", "a  c"),
    ],
)
def test_a_bar_gives_away_neither_length_nor_number(text, shown):
    assert cut(text, bars=True) == shown


def test_a_report_comes_up_on_its_readers_sheet_and_nobody_else_is_sent_anything(table, pushed):
    report = filed(table, only(table.jo))

    assert re.search(r"data-slips.*/reports/.*received.*The train", pushed(table.jo), re.S)
    assert pushed(table.tom) == ""
    assert "The train" not in get(table.tom, "reports").text
    assert get(table.tom, "report", report.key).status_code == 404
    assert post(table.tom, "pass_report", report.key, to=table.jo.key).status_code == 404


def test_a_false_report_is_the_same_as_a_true_one_until_it_is_exposed(table, pushed):
    report = filed(table, only(table.jo))
    before, sent = pages_of(table.jo, report), pushed(table.jo)
    with pytest.raises(Refusal, match="Only a false report"):
        do(table.gm, expose, report)

    do(table.gm, amend, report, {"false": True})
    assert (pages_of(table.jo, report), pushed(table.jo)) == (before, sent)
    assert report.view(table.jo).false is False

    post(table.gm, "expose_report", report.key)
    assert '<span class="stamp harm">False' in get(table.jo, "reports").text
    assert "exposed as false" in pushed(table.jo)
    assert pushed(table.tom) == ""


def test_a_reader_learns_nothing_of_other_readers_or_of_what_is_hidden(table, pushed):
    gm, jo, tom = table.gm, table.jo, table.tom
    ada = do(gm, add_seat, "Ada")
    report = filed(table, only(jo))
    do(jo, pass_on, report, only(tom))
    before, sent = pages_of(jo, report), pushed(jo)

    do(tom, pass_on, report, only(ada))
    do(gm, give, report, only(tom, ada), TABLE)
    do(gm, amend, report, {"text": TEXT.replace("Thursday", "the day after tomorrow")})
    do(gm, amend, report, {"about": do(gm, open_dossier, "person", "Kestrel").key})
    post(gm, "black_out", report.key)

    assert (pages_of(jo, report), pushed(jo)) == (before, sent)


def test_those_who_get_a_report_together_are_not_told_of_each_other(table, pushed):
    pushed.addresses = lambda seat: [at(seat, "log"), at(seat, "reports")]
    ada = do(table.gm, add_seat, "Ada")
    sent = pushed(ada)
    report = filed(table, only(table.jo, ada))
    do(table.jo, pass_on, report, TABLE)

    assert not re.search("(To|passes|gives) [^<]*Tom", pushed(ada).removeprefix(sent))
    assert "To Jo" not in pushed(ada)
    assert "To Jo, Ada" in pushed(table.gm)


def test_blacked_out_words_reach_no_page_stream_history_or_search(table, pushed):
    report = filed(table, TABLE, only(table.tom))
    do(table.gm, amend, report, {"text": f"{TEXT} Hurry."})

    assert "NIGHTJAR" not in pages_of(table.jo, report) + pushed(table.jo)
    assert get(table.jo, "value", "report", report.key, path="text").status_code == 404
    assert get(table.jo, "search", q="nightjar").context["groups"] == []
    assert get(table.tom, "search", q="nightjar").context["groups"][0].heading == "Reports"
    assert text_for(table.tom, report) == "She leaves on Thursday with NIGHTJAR. Hurry."


def test_each_passage_has_its_own_readers_and_a_passed_copy_keeps_its_bars(table):
    report = filed(table, only(table.jo))
    thursday, _ = passages(TEXT)
    post(table.gm, "black_out", report.key, **{thursday: table.jo.key})
    post(table.jo, "pass_report", report.key, to=table.tom.key, cleared=TABLE)

    assert text_for(table.tom, report) == f"She leaves on Thursday with {BAR}."
    table_of_holders = get(table.gm, "reports").text
    assert re.search(r"Tom</b>.*</time> from Jo.*1 blacked out", table_of_holders, re.S)

    do(table.gm, amend, report, {"text": f"||Rusk says:|| {TEXT}"})
    assert text_for(table.tom, report) == f"{BAR} She leaves on Thursday with {BAR}."


def test_an_old_black_out_dialog_changes_only_the_rows_that_were_changed(table):
    report = filed(table, only(table.jo), only(table.jo))
    thursday, nightjar = passages(TEXT)
    old = proposed(get(table.gm, "black_out", report.key).context["form"])
    do(table.gm, amend, report, {"text": f"{TEXT} ||Hurry.||"})
    *_, hurry = passages(f"{TEXT} ||Hurry.||")
    post(table.gm, "black_out", report.key, **{thursday: table.jo.key, hurry: table.jo.key})

    post(table.gm, "black_out", report.key, **old | {thursday: []})
    assert old[nightjar] == [table.jo.key]
    assert text_for(table.jo, report) == f"She leaves on {BAR} with {BAR}. Hurry."


def test_passing_a_report_to_one_who_has_it_looks_the_same_and_hides_nothing_from_them(table):
    answers = []
    for to in (only(table.jo), TABLE):
        report = filed(table, to, only(table.tom))
        post(table.jo, "pass_report", report.key, to=table.tom.key)
        card = get(table.jo, "log").text
        card = card[element(card, f"entry-{table.last_entry.key}")]
        answers.append(re.sub(r'(<time|data-order=")[^>]*>[\d:]*', "", card))
        answers[-1] = answers[-1].replace(table.last_entry.key, "")

    assert "passes Tom a report" in answers[0]
    assert answers[0] == answers[1]
    assert BAR not in text_for(table.tom, report)


def test_a_handouts_picture_is_served_only_to_its_readers(table):
    upload = BytesIO()
    Image.new("RGB", (8, 8)).save(upload, "PNG")
    picture = SimpleUploadedFile("map.png", upload.getvalue())
    post(table.gm, "file_report", title="A map", grade="A", to=table.jo.key, picture=picture)
    key = Report.objects.get().attachments.get().key

    assert get(table.jo, "handout_image", key, "whole")["Content-Type"] == "image/webp"
    assert get(table.tom, "handout_image", key, "whole").status_code == 404


def test_undo_takes_a_delivery_back(table):
    report = filed(table, GM)
    do(table.gm, give, report, only(table.jo))
    assert "The train" in get(table.jo, "reports").text
    do(table.gm, undo, table.last_entry)

    assert "The train" not in get(table.jo, "reports").text
    assert get(table.jo, "report", report.key).status_code == 404


def test_a_dossier_lists_only_the_reports_that_its_viewer_holds(table):
    rusk = do(table.gm, open_dossier, "person", "Rusk", audience=TABLE)
    words = '<i>"Élodie"'
    post(table.gm, "file_report", title=words, text=words, grade="B", about="rusk", to=table.jo.key)

    assert "&lt;i&gt;&quot;Élodie" in get(table.jo, "dossier", rusk.key).text
    assert words not in get(table.jo, "reports").text
    assert "Reports</h2>" not in get(table.tom, "dossier", rusk.key).text


def test_an_unclosed_passage_is_refused_and_the_text_is_kept(table):
    response = post(table.gm, "file_report", title="A", text="On ||Thursday", grade="A", to=TABLE)

    assert response.status_code == 422
    assert "never closed" in response.text
    assert "On ||Thursday" in response.text
    assert not Report.objects.exists()


def test_an_amendment_overwrites_nothing_that_changed_meanwhile_without_asking(table):
    report = filed(table, GM)
    sent = proposed(get(table.gm, "amend_report", report.key).context["form"])
    do(table.gm, amend, report, {"title": "The boat"})

    post(table.gm, "amend_report", report.key, **sent | {"source": "Pavel"})
    refused = post(table.gm, "amend_report", report.key, **sent | {"title": "The bus"})

    report.refresh_from_db()
    assert (report.title, report.source) == ("The boat", "Pavel")
    assert 'value="The bus"' in refused.text
    again = sent | {"title": "The bus", "source": "Pavel", "shown": refused.context["form"].shown}
    post(table.gm, "amend_report", report.key, **again)
    report.refresh_from_db()
    assert (report.title, report.source) == ("The bus", "Pavel")


def test_a_slip_is_on_every_page_of_its_reader_until_the_delivery_is_undone(table):
    filed(table, only(table.jo))
    delivery = table.last_entry

    for route in ("mission", "log", "dossiers"):
        assert "data-slips" in get(table.jo, route).text
        assert "data-slips" not in get(table.tom, route).text + get(table.gm, route).text
    do(table.gm, undo, delivery)
    assert "data-slips" not in get(table.jo, "mission").text


def test_an_insights_answer_starts_a_report_for_whoever_asked(table):
    act(table.tom, table.miles, "spend", subject="insight", text="Is there a way in?")
    waiting = OpenQuestion.objects.get()
    do(table.gm, answer, waiting.key, waiting.question["key"], option="private", text="The hatch.")
    entry = table.last_entry.key

    assert "File as a report" in get(table.gm, "entry", entry).text
    assert "File as a report" not in get(table.tom, "entry", entry).text
    form = get(table.gm, "file_insight", entry).context["form"]
    assert [form[name].value() for name in ("title", "text", "to")] == [
        "Is there a way in?",
        "The hatch.",
        [table.tom.key],
    ]


def test_a_report_amended_to_be_true_loses_its_stamp_until_it_is_exposed_again(table):
    report = filed(table, TABLE, false=True)

    def stamped():
        pages = (get(seat, "report", report.key).text for seat in (table.gm, table.jo))
        return {'stamp harm">False' in each for each in pages}

    do(table.gm, expose, report)
    do(table.gm, amend, report, {"title": "The night train"})
    assert stamped() == {True}
    do(table.gm, amend, report, {"false": False})
    assert stamped() == {False}
    assert "true after all: The night train" in get(table.jo, "log").text
    do(table.gm, undo, table.last_entry)
    assert stamped() == {True}

    do(table.gm, amend, report, {"false": False})
    do(table.gm, amend, report, {"false": True})
    lie = table.last_entry
    assert stamped() == {False}
    do(table.gm, expose, report)
    assert stamped() == {True}
    do(table.gm, undo, lie)
    assert stamped() == {False}
