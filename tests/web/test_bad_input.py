import re

import pytest
from django.test import Client
from django.urls import reverse

from campaign import limits
from campaign.house.operations import save_row
from campaign.log.values.kinds import Counter
from campaign.models import Entry, Receipt, User
from campaign.people.accounts.links import host_link, owner_link, recovery_link
from campaign.people.seats.operations import invitation, seat_link
from characters.creation.operations import add_opponents
from characters.models import Character
from missions.demo.stage import do
from missions.tradecraft.covers.operations import add_cover
from rules import dice
from rules.refusal import Refusal
from tests.support.deployment import CHECKOUT
from tests.support.table import client_for, now
from tests.support.visits import post
from tests.web.furnishing import furnish, taken_back
from tests.web.routes import LOBBY, ROUTES

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
OPEN = {"secrecy": "open"}
JUNK = ["", " ", "\0", "-1", "9" * 30, "²", "李/%2F..", "x" * 301]


def test_junk_in_one_field_of_a_good_attack_is_refused_or_harmless():
    table, things = furnish()
    client, address = client_for(table.jo, headers=HTMX), ROUTES["action"]
    address = address.address("action", table, things)
    good = {"target": table.guard.key, "band": "short", "secrecy": "open"}
    for field in set(re.findall(r' name="(\w+)"', client.get(address).text)):
        for junk in JUNK:
            with taken_back():
                status = client.post(address, good | {field: junk}).status_code
            assert status in (200, 422), (field, junk)


@pytest.mark.parametrize("junk", JUNK)
def test_junk_at_the_door_is_never_a_server_error(table, settings, junk):
    settings.OPEN_SIGN_UP = True
    data = dict.fromkeys(["name", "game", "username", "password", "password1", "password2"], junk)
    data |= dict.fromkeys(["new_password1", "new_password2", "file", "submission", "next"], junk)
    user = User.objects.create(username="Control")
    links = [owner_link(), host_link(), recovery_link(user)]
    links += [invitation(table.campaign), seat_link(table.jo)]
    doors = [
        *map(reverse, LOBBY - {"campaign_import"}),
        reverse("campaign_import", args=["a" * 12]),
    ]
    for address in [*doors, *(link.get_absolute_url() for link in links)]:
        for signed_in in (False, True):
            with taken_back():
                client = Client()
                if signed_in:
                    client.force_login(user)
                assert client.post(address, data).status_code < 500, address


def roll(table, **data):
    address = reverse("action", args=[table.campaign.key, table.vera.key, "roll"])
    return client_for(table.jo, headers=HTMX).post(f"{address}?subject=Sincerity", data | OPEN)


def test_a_wrong_value_is_told_beside_its_field_and_the_form_keeps_what_was_typed(table):
    entries = Entry.objects.count()
    response = roll(table, faces="7 2 1", extra_actions="2", way="skill")

    assert response.status_code == 422
    assert response.context["form"].errors == {"faces": ["A d6 cannot show “7”."]}
    assert 'value="7 2 1"' in response.text
    assert 'name="extra_actions" value="2"' in response.text
    assert Entry.objects.count() == entries


@pytest.mark.parametrize("faces", ["6 5 1", " 6, 5,1 ", "651", "6;5;1"])
def test_faces_are_read_as_people_type_them(table, faces):
    roll(table, faces=faces, way="skill")
    assert [die["face"] for die in table.last_entry.working["lines"][0]["line"]["dice"]] == [
        6,
        5,
        1,
    ]


def save_text(table, seat, path, value):
    address = reverse("text", args=[table.campaign.key, "character", table.vera.key])
    data = {"value": value, "base": ""}
    return client_for(seat, headers=HTMX).post(f"{address}?path={path}", data)


@pytest.mark.parametrize(("path", "limit"), [("role", limits.NAME), ("notes", limits.NOTE)])
def test_text_is_kept_up_to_its_limit_and_refused_past_it_by_name(table, path, limit):
    refused = save_text(table, table.jo, path, "é" * (limit + 1))
    assert (refused.status_code, str(limit) in refused.text) == (422, True)
    assert save_text(table, table.jo, path, "é" * limit).status_code == 200
    assert len(getattr(Character.objects.get(pk=table.vera.pk), path)) == limit


def test_a_request_too_large_to_read_names_the_limit(table):
    response = save_text(table, table.jo, "notes", "x" * limits.FORM_BYTES)
    assert (response.status_code, "100,000" in response.text) == (413, True)


def test_more_than_a_hundred_dice_are_refused(table):
    address = reverse("dice", args=[table.campaign.key])
    response = client_for(table.jo, headers=HTMX).post(
        address, {"dice": "101d6", "audience": "table"}
    )
    assert "at most 100 dice" in response.context["form"].errors["dice"][0]


def test_the_limits_on_sides_numbers_opponents_and_rows_are_refused_by_name(table, monkeypatch):
    sides = post(table.jo, "dice", dice="d101", audience="table").context["form"].errors
    assert sides == {"dice": ["A die has 2 to 100 sides."]}
    with pytest.raises(Refusal, match="0 to 9999"):
        Counter("Rounds").check(limits.NUMBER + 1)
    game = table.campaign.game
    with pytest.raises(Refusal, match="at most 200 opponents"):  # the table has one already
        do(table.gm, add_opponents, game.making.opponents()[0], limits.OPPONENTS, shown=False)
    monkeypatch.setattr(limits, "HOUSE_ROWS", 2)
    with pytest.raises(Refusal, match="at most 2 rows"):
        do(table.gm, save_row, "opponents", "", {"name": "Yeti"})


def test_a_cover_too_many_is_refused_by_name(table, monkeypatch):
    monkeypatch.setattr(limits, "COVERS", 1)
    do(table.jo, add_cover, table.vera, "Sister Agathe")
    with pytest.raises(Refusal, match="at most 1 covers"):
        do(table.jo, add_cover, table.vera, "Frau Keller")


def test_the_manual_gives_the_limits_that_the_code_keeps():
    manual = (CHECKOUT / "docs" / "hosts" / "limits.md").read_text(encoding="utf-8")
    stated = [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", manual)]
    kept = [value for name, value in vars(limits).items() if name.isupper()]
    kept = [each // 10**6 or each for each in [*kept, dice.MOST_DICE, dice.MOST_SIDES]]
    assert sorted(stated) == sorted(kept)


def test_edits_to_different_fields_both_stay(table):
    save_text(table, table.gm, "notes", "The van leaves at five.")
    save_text(table, table.jo, "role", "Nurse")
    vera = Character.objects.get(pk=table.vera.pk)
    assert (vera.role, vera.notes) == ("Nurse", "The van leaves at five.")


def spend(table, client, key=None, by=-1):
    pool = table.vera.resources.get(name="deceit")
    address = reverse("step", args=[table.campaign.key, "resource", pool.key])
    headers = HTMX | ({"Submission-Key": key} if key else {})
    return client.post(f"{address}?path=value", {"by": by}, headers=headers)


def test_one_submission_applies_once_and_two_apply_twice(table):
    client = client_for(table.jo)
    for key in ("first-tap", "first-tap", "second-tap"):
        assert spend(table, client, key).status_code == 200
    assert now(table.vera).points("deceit") == 5


def test_the_twenty_first_write_in_a_second_is_refused_with_the_limit(table, monkeypatch):
    monkeypatch.setattr("campaign.web.receipts.now", lambda: 10**15)
    client = client_for(table.jo)
    answers = [spend(table, client, by=(-1, 1)[tap % 2]) for tap in range(21)]

    assert [each.status_code for each in answers] == [200] * 20 + [429]
    assert "20 changes a second" in answers[-1].text
    assert spend(table, client_for(table.gm)).status_code == 200


def test_a_post_without_the_token_changes_nothing_and_says_what_to_do(table):
    response = spend(table, client_for(table.jo, enforce_csrf_checks=True))
    assert (response.status_code, "try that again" in response.text) == (403, True)
    assert not Receipt.objects.exists()


def test_pages_allow_no_inline_script_or_style():
    policy = Client().get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
