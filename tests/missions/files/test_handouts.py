import re
from html import unescape

import pytest

from campaign import limits
from campaign.log.cards import card
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry, Picture
from campaign.people.seats.operations import add_seat
from campaign.reading.audiences import GM, TABLE, only
from campaign.texts.pictures.operations import store
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, reveal
from missions.files.handouts.operations import add_pictures, attach, show
from missions.files.handouts.pins import place_pin
from missions.files.handouts.projections import handouts_of
from missions.files.reports.operations import file_report
from missions.models import Attachment, Pin, Report
from tests.archives.files import exported, imported
from tests.support.pictures import decoded, pdf, png, prepared, upload
from tests.support.table import client_for
from tests.support.visits import at, get, post, proposed


def place(table, text="", audience=TABLE, gm_notes=""):
    return do(table.gm, open_dossier, "place", "The annex", text, gm_notes, audience)


def add(seat, holder, name="map.png", content=None, **columns):
    return do(seat, add_pictures, holder, prepared(name, content), **columns)[0]


def sees(seat, picture):
    """Its page, each of its images, the query and the projection must all agree."""
    images = (get(seat, "handout_image", picture.key, n) for n in ("small", "medium", "whole"))
    answers = {each.status_code == 200 for each in (get(seat, "handout", picture.key), *images)}
    answers.add(Attachment.objects.visible_to(seat).filter(pk=picture.pk).exists())
    (answer,) = answers
    return answer


def without_slips(page):
    return page.text.partition('<div class="dock">')[0]


def images_on(seat, route, *args):
    sources = re.findall(r'<img[^>]*\ssrc="([^"]+)"', without_slips(get(seat, route, *args)))
    return [unescape(each) for each in sources if "/handouts/" in each]


def titles(seat):
    return [each.title for each in handouts_of(seat)]


def test_several_files_of_one_name_and_a_pdf_come_in_together_and_go_with_one_undo(table):
    annex = place(table)
    files = [
        upload("image.jpg"),
        upload("image.jpg", png("blue")),
        upload("a.pdf", pdf("red", "tan")),
    ]
    post(table.gm, "dossier_picture", annex.key, picture=files, listed="True")
    named = list(annex.attachments.values_list("name", "page"))
    assert named == [("image.jpg", 0), ("image 2.jpg", 0), ("a.pdf", 1), ("a.pdf", 2)]
    assert len(images_on(table.jo, "dossier", annex.key)) == 4
    do(table.gm, undo, table.last_entry)
    assert images_on(table.jo, "dossier", annex.key) == []


def test_one_bad_file_adds_none_and_is_named(table):
    files = [upload(), upload("notes.txt", b"words")]
    refused = post(table.gm, "dossier_picture", place(table).key, picture=files, listed="True")
    assert (refused.status_code, "notes.txt is not a whole" in refused.text) == (422, True)
    assert not Picture.objects.exists()


def test_each_limit_is_named(table, monkeypatch):
    annex = place(table)
    for count in (limits.PICTURE_PAGES + 1, 101):  # Django itself stops at 100
        files = [upload() for _ in range(count)]
        assert "at most 40" in post(table.gm, "dossier_picture", annex.key, picture=files).text
    monkeypatch.setattr(limits, "PICTURES", 1)
    monkeypatch.setattr(limits, "PINS", 1)
    plan = add(table.gm, annex, listed=True)
    again = post(table.gm, "dossier_picture", annex.key, picture=upload(), listed="True")
    assert "at most 1 pictures" in again.text
    do(table.gm, place_pin, plan, 1, 1, "Secret")
    assert "at most 1 pins" in post(table.gm, "place_pin", plan.key, x=2, y=2, label="B").text
    assert post(table.jo, "place_pin", plan.key, x=2, y=2, label="B").status_code == 200


def test_lists_load_small_copies_which_an_imported_campaign_makes_again(table):
    annex = place(table)
    plan = add(table.gm, annex, content=png(size=(4000, 100)))
    do(table.gm, show, plan, TABLE)
    for gm in (table.gm, imported(exported(table.campaign))):
        (small,) = images_on(gm, "handouts")
        assert decoded(client_for(gm).get(small).content).size == (320, 8)
        sharp = [client_for(gm).get(each).content for each in images_on(gm, "handout", plan.key)]
        assert [decoded(each).width for each in sharp] == [1600, 4000]


def test_one_stored_picture_serves_two_holders_and_outlives_the_first(table):
    add(table.gm, place(table))
    first = table.last_entry
    other = add(table.gm, do(table.gm, open_dossier, "thing", "A map", audience=TABLE))
    do(table.gm, undo, first)
    assert (Picture.objects.count(), sees(table.jo, other)) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        "![[annex.png]]",
        "![[annex.png|300]]",
        "![](img/annex.png)",
        "![[Maps/ANNEX.png]]",
        "| Plan |\n|---|\n| ![[annex.png\\|40]] |",
    ],
)
def test_an_embed_shows_the_holders_picture_once_in_its_place(table, text):
    annex = place(table, text)
    plan = add(table.gm, annex, "annex.png", listed=False)
    page = get(table.jo, "dossier", annex.key).text
    assert f'<a class="embedded" href="{at(table.jo, "handout", plan.key)}">' in page
    assert len(images_on(table.jo, "dossier", annex.key)) == 1
    assert sees(table.jo, plan)


def test_an_embed_tells_apart_folders_and_pages(table):
    annex = place(table, "![[b/map.png]] ![[plans.pdf#page=2]] `![[a/map.png]]`")

    def bring(write, name, content):
        pictures = [store(write, each) for each in prepared(name, content)]
        return attach(write.entry("picture.added", annex, ""), annex, name, pictures, listed=False)

    files = {"a/map.png": png(), "b/map.png": png("blue"), "plans.pdf": pdf("red", "tan")}
    made = [each for file in files.items() for each in do(table.gm, bring, *file)]
    assert [sees(table.jo, each) for each in made] == [False, True, False, True]

    # Bringing a file again swaps its picture, and keeps its pins.
    do(table.gm, place_pin, made[1], 5, 5, "Door", audience=TABLE)
    before = images_on(table.jo, "handout", made[1].key)
    assert do(table.gm, bring, "b/map.png", png("green")) == [made[1]]
    assert images_on(table.jo, "handout", made[1].key) != before
    assert "Door" in get(table.jo, "handout", made[1].key).text


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize(
    ("text", "gm_notes"),
    [
        ("A door. %%![[map.png]]%%", ""),
        ("A door. <!-- ![](map.png) -->", ""),
        ("A door.\n\n> [!secret]\n> ![[map.png]]", ""),
        ('---\ncover: "![[map.png]]"\n---\nA door.', ""),
        ("A door.", "![[map.png]]"),
    ],
)
def test_a_picture_embedded_only_where_a_player_cannot_read_is_hidden(
    table, text, gm_notes, listed
):
    annex = place(table, text, gm_notes=gm_notes)
    plan = add(table.gm, annex, listed=listed)
    assert (sees(table.gm, plan), sees(table.jo, plan)) == (True, False)
    assert plan.key not in get(table.jo, "dossier", annex.key).text
    assert "new picture" not in get(table.jo, "log").text


@pytest.mark.parametrize("picture_first", [True, False])
@pytest.mark.parametrize(
    ("field", "hiding"),
    [
        ("text", "> [!secret]\n> ![[map.png]]"),
        ("gm_notes", "![[map.png]]"),
        ("report", "||![[map.png]]||"),
    ],
)
def test_deleting_what_hides_a_picture_does_not_show_it(table, field, hiding, picture_first):
    holder = place(table)
    if field == "report":
        holder, field = do(table.gm, file_report, Report(title="A call"), TABLE), "text"
    front = add(table.gm, holder, "front.png")
    if not picture_first:
        do(table.gm, set_value, holder, field, hiding)
    plan = add(table.gm, holder)
    do(table.gm, set_value, holder, field, hiding)
    do(table.gm, set_value, holder, field, "A door.")
    assert (sees(table.jo, front), sees(table.jo, plan)) == (True, False)
    do(table.gm, set_value, holder, "text", "![[map.png]]")
    assert sees(table.jo, plan)


def test_a_players_photo_does_not_uncover_its_namesake_in_the_gms_part(table):
    own = do(table.jo, open_dossier, "place", "My flat")
    do(table.gm, set_value, own, "gm_notes", "The bug: ![[image.jpg]]")
    bug = add(table.gm, own, "image.jpg")
    photo = add(table.jo, own, "image.jpg", png("blue"))
    do(table.jo, set_value, own, "text", "![[image.jpg]]")
    assert (sees(table.jo, photo), sees(table.jo, bug)) == (True, False)


def test_a_blacked_out_picture_is_served_to_those_who_are_cleared(table):
    report = Report(title="A call", text="See ||![[map.png]]||.")
    do(table.gm, file_report, report, TABLE, only(table.jo), prepared())
    plan = report.attachments.get()
    assert (sees(table.jo, plan), sees(table.tom, plan)) == (True, False)
    assert len(images_on(table.jo, "report", report.key)) == 1


def test_a_player_cannot_uncover_the_gms_picture_on_their_own_dossier(table):
    own = do(table.jo, open_dossier, "place", "My flat", "![[map.png]]")
    hidden = add(table.gm, own, listed=False)
    assert not sees(table.jo, hidden)
    assert add(table.jo, own, content=png("blue")).name == "map.png"
    assert not sees(table.jo, hidden)
    assert hidden.key not in get(table.jo, "dossier", own.key).text


def test_showing_gives_the_picture_and_neither_its_holder_nor_its_files_name(table):
    annex = place(table, audience=GM)
    plan = add(table.gm, annex, "NIGHTJAR.png")
    add(table.gm, annex, "other.png", png("blue"))
    post(table.gm, "show_picture", plan.key, to=table.jo.key)
    assert (sees(table.jo, plan), sees(table.tom, plan)) == (True, False)
    assert (titles(table.jo), titles(table.tom)) == (["A picture"], [])
    pages = [get(table.jo, "handout", plan.key), get(table.jo, "handouts"), get(table.jo, "log")]
    for page in pages:
        assert not re.search(f"NIGHTJAR|annex|{annex.key}|Next picture", page.text)
    assert get(table.jo, "value", "attachment", plan.key, path="caption").status_code == 404


def test_a_shown_picture_is_not_tied_to_a_known_dossier_that_hides_it(table):
    annex = place(table, "> [!secret]\n> ![[map.png]]")
    plan = add(table.gm, annex)
    do(table.gm, show, plan, TABLE)
    assert "annex" not in without_slips(get(table.jo, "handout", plan.key))
    assert not re.search(rf'id="tile-{plan.key}', get(table.jo, "dossier", annex.key).text)


def test_handouts_are_in_the_order_that_this_seat_got_them_and_reach_a_late_joiner(table):
    annex = place(table, audience=GM)
    first, second = (add(table.gm, annex, caption=each) for each in ("First", "Second"))
    for picture, to in [(second, TABLE), (first, TABLE), (first, TABLE), (second, table.tom.key)]:
        do(table.gm, show, picture, to)
    assert (titles(table.jo), titles(table.tom)) == (["First", "Second"], ["Second", "First"])
    assert titles(do(table.campaign, add_seat, "Ida")) == ["First", "Second"]


def test_all_the_pages_of_a_pdf_are_shown_in_order(table):
    letter = add(table.gm, place(table, audience=GM), "a.pdf", pdf("red", "tan"), caption="Letter")
    post(table.gm, "show_picture", letter.key, to=TABLE, every_page="on")
    assert titles(table.jo) == ["Letter, page 1", "Letter, page 2"]
    assert "Choose who sees it" in post(table.gm, "show_picture", letter.key).text


@pytest.mark.parametrize("how", ["undo", "take back", "remove", "shred"])
def test_a_handout_can_be_withdrawn_and_brought_back(table, how):
    annex = place(table, audience=GM)
    plan = add(table.gm, annex, caption="The plan")
    do(table.gm, show, plan, TABLE)
    assert "The plan" in get(table.jo, "mission").text  # its slip
    {
        "undo": lambda: do(table.gm, undo, table.last_entry),
        "take back": lambda: post(table.gm, "take_back_picture", plan.key),
        "remove": lambda: post(table.gm, "remove_picture", plan.key),
        "shred": lambda: do(table.gm, remove, annex),
    }[how]()
    assert (sees(table.jo, plan), titles(table.jo)) == (False, [])
    assert "The plan" not in get(table.jo, "log" if how == "undo" else "mission").text
    do(table.gm, undo, table.last_entry)
    assert (sees(table.jo, plan), titles(table.jo)) == (True, ["The plan"])


def test_a_reveals_slip_has_the_first_picture_that_the_player_may_see(table):
    annex = place(table, audience=GM)
    add(table.gm, annex, listed=False)
    front = add(table.gm, annex, content=png("blue"))
    do(table.gm, reveal, annex, TABLE)
    assert re.findall(r"/handouts/(\w+)/small/", get(table.jo, "mission").text) == [front.key]


def test_a_picture_is_amended_without_undoing_what_another_tab_did(table):
    plan = add(table.gm, place(table))
    drawn = proposed(get(table.gm, "amend_picture", plan.key).context["form"])
    do(table.gm, set_value, plan, "listed", False)
    post(table.gm, "amend_picture", plan.key, **drawn | {"caption": "Plan", "at_hand": "on"})
    assert not sees(table.jo, plan)
    assert len(images_on(table.gm, "gm_screen")) == 1


def pins_of(seat, picture):
    pins = get(seat, "handout", picture.key).context["pins"]
    assert {each.key for each in pins} == {each.key for each in Pin.objects.visible_to(seat)}
    return [(each.label, each.link_name) for each in pins]


def test_a_pin_and_its_link_each_have_their_own_audience(table):
    plan = add(table.gm, place(table))
    kessler = do(table.gm, open_dossier, "person", "Kessler", audience=only(table.tom))
    post(table.gm, "place_pin", plan.key, x=9, y=9, label="Office", link="Kessler", audience=TABLE)
    post(table.gm, "place_pin", plan.key, x=5, y=5, label="Trap")
    assert pins_of(table.jo, plan) == [("Office", "")]
    assert pins_of(table.tom, plan) == [("Office", "Kessler")]
    assert kessler.key not in get(table.jo, "handout", plan.key).text

    post(table.gm, "reveal_pin", Pin.objects.get(label="Trap").key)
    assert "Trap" in get(table.jo, "log").text
    assert pins_of(table.jo, plan) == [("Office", ""), ("Trap", "")]
    do(table.gm, undo, table.last_entry)
    assert "Trap" not in get(table.jo, "log").text + get(table.jo, "handout", plan.key).text


def test_rewording_a_pin_keeps_its_link_even_one_that_its_keeper_no_longer_knows(table):
    annex = place(table)
    kessler = do(table.gm, open_dossier, "person", "Kessler", audience=TABLE)
    pin = do(table.jo, place_pin, add(table.gm, annex), 5, 5, "Office", kessler)
    for audience, label in ((TABLE, "His office"), (GM, "An office")):
        do(table.gm, reveal, kessler, audience)
        dialog = get(table.jo, "amend_pin", pin.key)
        assert ("Kessler" in without_slips(dialog)) == (audience == TABLE)
        post(table.jo, "amend_pin", pin.key, **proposed(dialog.context["form"]) | {"label": label})
        assert Pin.objects.values_list("label", "link").get() == (label, kessler.pk)


def test_a_pin_for_the_table_waits_for_its_picture(table):
    plan = add(table.gm, place(table, audience=GM))
    pin = do(table.gm, place_pin, plan, 5, 5, "Gate", audience=TABLE)
    assert "Gate" not in get(table.jo, "log").text
    assert get(table.jo, "amend_pin", pin.key).status_code == 404
    do(table.gm, show, plan, only(table.jo))
    assert pins_of(table.jo, plan) == [("Gate", "")]


def test_a_pins_card_does_not_say_who_else_was_shown_its_picture(table):
    annex, marks = place(table, audience=GM), []
    for to in (only(table.jo), TABLE):
        plan = add(table.gm, annex)
        do(table.gm, show, plan, to)
        do(table.jo, place_pin, plan, 5, 5, "Gate", audience=TABLE)
        marks.append(card(table.last_entry, table.jo).mark)
    assert marks == ["Private", "Private"]


def test_a_player_moves_shares_and_undoes_their_own_pin_only(table):
    plan = add(table.gm, place(table))
    post(table.jo, "place_pin", plan.key, x=5, y=5, label="Way in")
    pin = Pin.objects.get()
    assert pins_of(table.tom, plan) == []
    drawn = proposed(get(table.jo, "amend_pin", pin.key).context["form"])
    post(table.jo, "amend_pin", pin.key, **drawn | {"label": "Way out", "audience": table.tom.key})
    assert pins_of(table.tom, plan) == [("Way out", "")]

    def move(seat, x):
        return client_for(seat).post(f"{at(seat, 'move_pin', pin.key)}?x={x}&y=5").status_code

    assert [move(table.tom, 7), move(table.jo, "nan"), move(table.jo, 101)] == [403, 422, 422]
    move(table.jo, 70)
    assert Pin.objects.get().x == 70
    do(table.jo, undo, Entry.objects.latest("stamp"))
    assert Pin.objects.get().x == 5


def test_a_player_undoes_the_removal_of_their_own_picture(table):
    own = add(table.jo, do(table.jo, open_dossier, "place", "My flat"))
    post(table.jo, "remove_picture", own.key)
    assert not sees(table.jo, own)
    do(table.jo, undo, table.last_entry)
    assert sees(table.jo, own)
