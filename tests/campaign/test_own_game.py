"""The GM's side of a game of your own: founding it, its forms, its preview and its file."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaign.house.tables import tables_of
from campaign.log.undo import undo
from campaign.models import Campaign, Entry, User
from campaign.people.seats.operations import add_seat, found_campaign
from missions.demo.stage import do
from rules.own.authoring.file import write_game
from rules.own.starts import definition_of
from rules.registry import STARTING_POINTS
from tests.support.house import Editor
from tests.support.table import concerns_of, insist
from tests.support.visits import at, flowing, get, post

pytestmark = pytest.mark.django_db
THIN_ICE = definition_of("highest_die")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr("campaign.limits.WRITES_A_SECOND", 1000)


@pytest.fixture
def gm():
    return found_campaign("Berlin", "highest_die", owner=None)


@pytest.fixture
def jo(gm):
    return do(gm.campaign, add_seat, "Jo")


@pytest.fixture
def editor(gm):
    return Editor(gm)


def edits():
    return list(Entry.objects.filter(event="house_rule.changed").order_by("stamp"))


def open_tab(editor, gm, table, row):
    """Returns what sends the form as it is drawn now, later and with some fields changed."""
    address = at(gm, "house_row", table)
    form = editor.client.get(address, {"name": row}).context["form"]
    drawn = {each.name: each.value() for each in form if each.value() not in (None, False)}
    drawn["shown"] = form.shown
    return lambda **typed: editor.client.post(address, drawn | typed, query_params={"name": row})


def send(gm, text, **data):
    return post(gm, "upload_game", file=SimpleUploadedFile("game.toml", text.encode()), **data)


def bring_in(gm, text):
    return send(gm, text, shown=send(gm, text).context["form"].shown)


def test_a_campaign_is_founded_on_the_starting_point_only_if_its_game_is_chosen():
    client = Client()
    client.force_login(User.objects.create(username="olga", owns_server=True))
    for game, start in (("rhand", "ladder"), ("own", "own"), *[("own", "ladder")] * 2):
        answer = client.post(reverse("campaigns"), {"name": "Oslo", "game": game, "start": start})
    printed, empty, ladder = Campaign.objects.order_by("pk")
    assert (printed.game_key, printed.house.changed, empty.house.changed) == ("rhand", {}, {})
    assert ladder.game.house == definition_of("ladder")
    assert set(ladder.house.secret_tables) - set(ladder.house.tables) == {"opponents"}
    assert answer.url == reverse("house_rules", args=[ladder.key])


@pytest.mark.parametrize("start", STARTING_POINTS)
def test_a_form_that_is_saved_untouched_changes_nothing(start):
    editor = Editor(found_campaign("Berlin", start, owner=None))
    for name, table in tables_of(editor.game).items():
        rows = table.rows[:1] + table.rows[-1:] if table.is_listing else [None]
        for row in rows if table.defines else ():
            assert editor.save(name, row and row.name).status_code == 200, (name, row)
    assert edits() == []


def test_a_game_is_written_from_nothing_and_its_preview_follows():
    gm = found_campaign("Berlin", "own", owner=None)
    editor = Editor(gm)
    assert "no ratings or lists yet" in get(gm, "house_rules").text
    outcomes = "10+: Clean, and quick\r\n\r\n7 to 9: Messy"
    editor.save("checks", "", name="Move", dice="2d6 + {rating}", successes=outcomes)
    editor.save("ratings", "", name="Sang–froid <b>", low=-2, high=2)
    editor.save("agents", "", name="Mole", ratings="Sang–froid <b> −1")
    assert editor.game.house.agents[0].ratings == {"Sang–froid <b>": -1}

    page = flowing(get(gm, "house_table", "checks"))
    assert "Clean, and quick <b>17%</b>" in page
    phone = re.search(r"<fieldset disabled>.*</fieldset>", page)[0]
    assert all(each in phone for each in ("Mole", "Sang–froid &lt;b&gt;", "42%"))
    assert "hx-" not in phone
    do(gm, undo, edits()[-1])
    assert "Mole" not in get(gm, "house_table", "checks").text


@pytest.mark.parametrize(
    ("table", "row", "field", "typed"),
    [
        ("checks", "Risk", "dice", "2d6 +"),
        ("checks", "Risk", "successes", "6: Fine\n4 to: Poor"),
        ("derived", "Body", "formula", "({Run} + 1"),
        ("ratings", "Run", "name", "Sneak"),
        ("ratings", "Run", "name", "Favours"),
        ("agents", "The Cat", "ratings", "Run 5000"),
        ("turn_order", None, "value-by", "1d6 + ("),
    ],
)
def test_a_mistake_stands_at_its_field_with_what_was_typed(editor, table, row, field, typed):
    form = editor.save(table, row, **{field: typed}).context["form"]
    assert (list(form.errors), form[field].value()) == ([field], typed)
    assert editor.game.house == THIN_ICE


def test_a_name_that_leads_nowhere_is_listed_with_a_way_to_its_row(gm, editor):
    editor.remove("ratings", "Shoot")
    page = get(gm, "house_rules").text
    assert "Weapons, “Rifle”, Rolled with: Shoot has been removed." in page
    assert f"{at(gm, 'house_row', 'weapons')}?name=Rifle" in page


def test_the_overview_tells_the_games_name_and_tone_in_words(gm, editor):
    editor.save("about", **{"value-tone": "super_spy"})
    summary = tables_of(editor.game)["about"].summary
    assert summary.startswith("Name of the game: Thin Ice")
    assert summary.endswith("Tone of its briefings: super spy")


def test_no_reset_empties_the_game(gm, editor):
    assert "Reset" not in get(gm, "house_rules").text + get(gm, "house_table", "ratings").text
    editor.save("chase_rules", **{"value-away": 9})
    editor.reset("ratings")
    editor.reset()
    assert editor.game.house == THIN_ICE


def test_a_rename_is_one_entry_and_its_undo_spares_edits_to_tables_that_it_left_alone(gm, editor):
    editor.save("ratings", "Shoot", name="Aim")
    (rename,) = edits()
    assert editor.game.house.weapons[0].rating == "Aim"
    assert editor.game.house.opponents[0].ratings["Aim"] == 1
    editor.save("pools", "Favours", size="3")
    do(gm, undo, rename)
    house = editor.game.house
    assert (house.pools[0].size, house.ratings) == ("3", THIN_ICE.ratings)
    assert (house.weapons, house.opponents) == (THIN_ICE.weapons, THIN_ICE.opponents)


def test_undoing_a_rename_asks_before_it_takes_later_edits_to_its_tables(gm, editor):
    editor.save("ratings", "Shoot", name="Aim")
    editor.save("ratings", "Run", high=5)
    editor.save("opponents", "Guard", blurb="Asleep.")
    rename = edits()[0]
    assert len(concerns_of(gm, rename)) == 1
    insist(gm, rename)
    assert editor.game.house == THIN_ICE
    assert all(each.undone for each in edits())


def test_players_see_a_rename_alike_whether_or_not_an_opponent_has_the_rating(gm, jo, editor):
    editor.save("ratings", "", name="Alpha")
    editor.save("ratings", "", name="Gamma")
    editor.save("opponents", "Guard", ratings="Alpha 2", blurb="NIGHTJAR")
    editor.save("ratings", "Alpha", name="Omega")
    editor.save("ratings", "Gamma", name="Sigma")
    log = flowing(get(jo, "log"))
    assert not re.search("NIGHTJAR|Guard|Stock opp", log + get(jo, "rules").text)
    second, first = re.findall(r'class="card.*?</li>\s*(?=<li[^>]* class="card)', log)[:2]
    assert ("Alpha is now Omega" in first, "Gamma is now Sigma" in second) == (True, True)
    assert re.findall(r"<\w+", first) == re.findall(r"<\w+", second)


@pytest.mark.parametrize(
    ("table", "row", "field"), [("ratings", "Shoot", "high"), ("weapons", "Pistol", "ammo")]
)
def test_a_tab_opened_before_a_rename_changes_the_renamed_row(gm, editor, table, row, field):
    save = open_tab(editor, gm, table, row)
    editor.save(table, row, name="Renamed")
    assert save(**{field: 9}).status_code == 200
    rows = {each.name: each for each in tables_of(editor.game)[table].rows}
    assert (row in rows, getattr(rows["Renamed"], field)) == (False, 9)


def test_a_row_removed_meanwhile_comes_back_only_when_saved_again(gm, editor):
    save = open_tab(editor, gm, "ratings", "Heal")
    editor.remove("ratings", "Heal")
    refused = save(help="Bandages")
    assert "Heal is no longer listed" in refused.text
    assert "Heal" not in editor.game.house.rating_names
    form = refused.context["form"]
    again = {each.name: each.value() for each in form if each.value()} | {"shown": form.shown}
    editor.client.post(re.search(r'hx-post="(.*?)"', refused.text)[1], again)
    assert editor.game.house.ratings[-1] == THIN_ICE.ratings[-1].model_copy(
        update={"help": "Bandages"}
    )


def test_the_file_is_the_gms_and_has_a_safe_name(gm, jo, editor):
    editor.save("about", **{"value-name": '../"Élan" 2'})
    answer = get(gm, "download_game")
    assert answer["Content-Disposition"] == 'attachment; filename="elan-2.toml"'
    assert "already is" in send(gm, answer.text).text
    refused = get(jo, "download_game"), get(jo, "upload_game"), send(jo, answer.text)
    assert [each.status_code for each in refused] == [403] * 3
    printed = found_campaign("Oslo", "rhand", owner=None)
    assert [get(printed, f"{way}load_game").status_code for way in ("up", "down")] == [404] * 2


def test_a_file_is_previewed_and_brought_in_as_one_entry_that_undo_takes_back(gm, jo, editor):
    text = write_game(THIN_ICE).replace("Shoot", "Aim").replace("Marksman", "NIGHTJAR")
    assert sorted(send(gm, text).context["form"].preview) == [
        "Ratings: Shoot is now Aim",
        "Stock opponents: Marksman removed",
        "Stock opponents: NIGHTJAR added",
    ]
    assert edits() == []
    bring_in(gm, text)
    (entry,) = edits()
    log = get(jo, "log").text
    assert ("Shoot is now Aim" in log, "NIGHTJAR" in log) == (True, False)
    assert re.search(r"<details(?:(?!</details>).)*Shoot is now Aim", log, re.S)
    do(gm, undo, entry)
    assert editor.game.house == THIN_ICE

    bring_in(gm, write_game(THIN_ICE).replace("Marksman", "NIGHTJAR"))
    assert edits()[-1].key not in get(jo, "log").text


def test_a_preview_is_shown_again_if_the_game_has_changed_since(gm, editor):
    text = write_game(definition_of("ladder"))
    shown = send(gm, text).context["form"].shown
    editor.save("ratings", "", name="Juggle")
    answer = send(gm, text, shown=shown)
    assert (answer.status_code, "Juggle removed" in answer.text) == (422, True)
    assert editor.game.title == "Thin Ice"


def test_every_mistake_in_a_file_is_named_with_its_place(gm):
    text = write_game(THIN_ICE).replace("{Run}", "{Rnu}").replace("1d6 + {Notice}", "{Luck}")
    answer = send(gm, text)
    assert (answer.status_code, len(answer.context["upload"].mistakes)) == (422, 2)
    assert "derived, “Body”, formula: There is no rating called “Rnu”." in answer.text
    assert "at most 500 KB." in send(gm, "#" * 500_001).context["upload"].mistakes[0]
    assert edits() == []


def test_a_new_rating_starts_as_one_more_of_the_last_kind(editor):
    editor.save("ratings", "", name="Forgery")
    editor.save("ratings", "", name="Luck", group="Gifts", high=2, start=1)
    editor.save("ratings", "", name="Looks")
    added = [(r.name, r.group, r.high, r.start) for r in editor.game.house.ratings[-3:]]
    assert added == [("Forgery", "Skills", 4, 0), ("Luck", "Gifts", 2, 1), ("Looks", "Gifts", 2, 1)]
