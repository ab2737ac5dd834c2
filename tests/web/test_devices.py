"""Listing a seat's devices and signing them out. tests/faults/test_sign_outs.py has the streams."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaign.models import Grant, SignIn
from campaign.people.accounts.links import recovery_link
from campaign.people.seats import sightings
from campaign.people.seats.devices import device_name
from campaign.people.seats.operations import invitation, seat_link, set_role
from campaign.reading.messages import Message
from missions.demo.stage import do
from tests.support.accounts import PASSWORD, give, make_user, signed_in_as
from tests.support.table import client_for, lay_table
from tests.support.visits import at, flowing

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
ANDROID = f"Mozilla/5.0 (Linux; Android 10; K) {WEBKIT} Chrome/126.0.0.0 Mobile Safari/537.36"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) {WEBKIT} Mobile/15E148 Safari/604"
WINDOWS = f"Mozilla/5.0 (Windows NT 10.0; Win64) {WEBKIT} Chrome/126.0 Safari/537.36 Edg/126.0"


def device(user_agent, *seats):
    client = Client(headers={"User-Agent": user_agent})
    for seat in seats:
        client.post(seat_link(seat).get_absolute_url())
    return client


def holds(client, seat):
    return seat in client.get(reverse("campaigns")).context["seats"]


def listed(client, seat):
    return {
        each.name: each for each in client.get(at(seat, "devices", seat.key)).context["devices"]
    }


def sign_out(client, seat, name):
    return client.post(at(seat, "sign_out_device", seat.key, listed(client, seat)[name].key))


def lose_phone(client, seat):
    return client.post(at(seat, "lost_phone", seat.key))


@pytest.fixture
def olga(table):
    give(table, owner := make_user("Olga"))
    return owner


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        (ANDROID, "Chrome on Android"),
        (IPHONE, "Safari on iPhone"),
        (IPHONE.replace("Mobile/", "CriOS/126 Mobile/"), "Chrome on iPhone"),
        (WINDOWS, "Edge on Windows"),
        (
            "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
            "Firefox on Linux",
        ),
        ("<b>This device</b>", "A browser"),
    ],
)
def test_a_device_has_a_plain_name(user_agent, name):
    assert device_name(user_agent) == name


def test_each_device_is_listed_once_however_it_holds_the_seat(table):
    jo = make_user("Jo", table.jo)
    granted = device(ANDROID, table.jo)
    signed_in_as(jo, device(WINDOWS))
    signed_in_as(jo, device(IPHONE)).post(seat_link(table.jo).get_absolute_url())

    devices = granted.get(at(table.jo, "devices", table.jo.key)).context["devices"]

    assert [(each.name, each.is_caller, each.signed_in) for each in devices] == [
        ("Chrome on Android", True, False),
        ("Safari on iPhone", False, True),
        ("Edge on Windows", False, True),
    ]


def test_a_visit_is_seen_without_the_page_writing_anything(table):
    phone, gm = device(ANDROID, table.jo), client_for(table.gm)
    laptop = signed_in_as(make_user("Jo", table.jo), device(WINDOWS))
    sightings.save()
    for model in (Grant, SignIn):
        model.objects.update(seen=timezone.now() - timedelta(days=3))
    address = at(table.jo, "devices", table.jo.key)

    for still_away, client in ((1, phone), (0, laptop)):
        with CaptureQueriesContext(connection) as queries:
            client.get(at(table.jo, "log"))
        assert all(each["sql"].startswith("SELECT") for each in queries)
        sightings.save()
        assert flowing(gm.get(address)).count("Last seen 3 days ago") == still_away
    assert flowing(gm.get(address)).count("Last seen just now") == 2


def test_a_player_signs_out_one_device_and_keeps_the_other(table):
    old, new = device(ANDROID, table.jo), device(IPHONE, table.jo)
    answer = sign_out(new, table.jo, "Chrome on Android")
    assert [each.name for each in answer.context["devices"]] == ["Safari on iPhone"]
    assert (holds(old, table.jo), holds(new, table.jo)) == (False, True)

    assert sign_out(new, table.jo, "Safari on iPhone").url == reverse("campaigns")
    assert not holds(new, table.jo)


def test_a_player_cannot_sign_out_another_seats_device_by_its_key(table):
    toms = device(ANDROID, table.tom)
    key = listed(toms, table.tom)["Chrome on Android"].key
    client_for(table.jo).post(at(table.jo, "sign_out_device", table.jo.key, key))
    assert holds(toms, table.tom)


def test_a_signed_in_device_loses_the_account_and_its_seats_in_every_campaign(table):
    berlin = lay_table("Berlin")
    jo = make_user("Jo", table.jo, berlin.jo)
    phone = signed_in_as(jo, device(ANDROID, table.jo, berlin.jo))
    laptop = signed_in_as(jo, device(WINDOWS))

    sign_out(client_for(table.gm), table.jo, "Chrome on Android")

    assert get_user(phone).is_anonymous
    assert [holds(phone, each) for each in (table.jo, berlin.jo)] == [False, False]
    assert [holds(laptop, each) for each in (table.jo, berlin.jo)] == [True, True]


def test_the_owner_can_sign_out_every_device_and_sign_in_again(table, olga):
    borrowed, own = device(ANDROID, table.gm), signed_in_as(olga, device(WINDOWS))
    for name in ("Chrome on Android", "Edge on Windows"):
        sign_out(own, table.gm, name)
    assert (holds(borrowed, table.gm), holds(own, table.gm)) == (False, False)
    assert holds(signed_in_as(olga), table.gm)


def test_the_last_way_in_for_any_gm_is_not_signed_out(table):
    only = device(WINDOWS, table.gm)
    assert "No GM could get back in" in sign_out(only, table.gm, "Edge on Windows").text
    assert holds(only, table.gm)


def test_a_co_gm_can_neither_sign_the_owner_out_nor_take_their_seat(table, olga):
    do(table.gm, set_role, table.jo, is_gm=True)
    laptop, co_gm = signed_in_as(olga, device(WINDOWS, table.tom, table.gm)), client_for(table.jo)

    for answer in (
        sign_out(co_gm, table.gm, "Edge on Windows"),
        lose_phone(co_gm, table.gm),
        co_gm.post(at(table.jo, "seat_link", table.gm.key)),
    ):
        assert "owns this campaign" in answer.text
    assert lose_phone(co_gm, table.tom).status_code == 200  # a seat that is on the same laptop

    assert (get_user(laptop), table.gm.grants.count()) == (olga, 1)


def test_lost_phone_shuts_every_door_and_shows_the_new_link(table):
    berlin = lay_table("Berlin")
    jo = make_user("Jo", table.jo, berlin.jo)
    lost = signed_in_as(jo, device(ANDROID, table.tom, table.jo, berlin.jo))
    links = [each.get_absolute_url() for each in (invitation(table.campaign), seat_link(table.jo))]

    answer = lose_phone(client_for(table.gm), table.jo)

    for said in ("out of 1 device", "seat of Tom", "old invitation", "account Jo is signed out"):
        assert said in flowing(answer)
    new = signed_in_as(jo, device(IPHONE))
    new.post(answer.context["link"])
    new.post(reverse("keep_seats"))
    assert holds(signed_in_as(jo), table.jo)
    assert [lost.post(each, {"name": "Finder"}).status_code for each in links] == [404, 404]
    assert lost.get(reverse("campaigns")).context["seats"] == []
    assert lost.get(reverse("sign_up")).status_code == 403


def test_a_lost_phone_that_is_signed_in_does_not_get_a_seat_that_is_kept_later(table):
    jo = make_user("Jo")
    lost = signed_in_as(jo, device(ANDROID, table.jo))
    lose_phone(client_for(table.gm), table.jo)
    signed_in_as(jo, device(IPHONE, table.jo)).post(reverse("keep_seats"))
    assert (holds(lost, table.jo), holds(signed_in_as(jo), table.jo)) == (False, True)


def test_an_account_made_on_the_lost_phone_does_not_keep_the_seat(table):
    lost = device(ANDROID, table.jo)
    lost.post(reverse("sign_up"), {"username": "X", "password1": PASSWORD, "password2": PASSWORD})
    finder = get_user(lost)
    assert "has left its account" in lose_phone(client_for(table.gm), table.jo).text
    assert not holds(signed_in_as(finder), table.jo)


def test_the_owners_lost_phone_spares_the_device_in_hand_and_the_account(table, olga):
    lost, in_hand = signed_in_as(olga, device(ANDROID)), device(WINDOWS, table.gm)
    seen_there = seat_link(table.jo).get_absolute_url()

    lose_phone(in_hand, table.gm)

    assert [holds(each, table.gm) for each in (lost, in_hand)] == [False, True]
    assert holds(signed_in_as(olga), table.gm)
    assert lost.post(seen_there).status_code == 404


def test_a_second_seat_on_the_lost_phone_is_not_got_back_by_its_account_or_its_link(table):
    lost = device(ANDROID, table.jo, table.tom)
    unused = seat_link(table.tom).get_absolute_url()
    finder = make_user("Finder", table.jo, table.tom)

    assert "the seat of Tom" in lose_phone(client_for(table.gm), table.jo).text

    assert lost.post(unused).status_code == 404
    assert not holds(signed_in_as(finder, lost), table.tom)


def test_a_recovery_link_that_was_sent_to_the_lost_phone_stops_working(table, olga):
    sent = recovery_link(olga).get_absolute_url()
    lose_phone(signed_in_as(olga), table.gm)
    assert device(ANDROID).get(sent).status_code == 404


def test_a_players_forgotten_sign_in_on_the_gms_device_does_not_cost_the_gm_their_seat(table):
    laptop = signed_in_as(make_user("Jo", table.jo), device(WINDOWS, table.gm))
    del laptop.cookies[settings.SESSION_COOKIE_NAME]
    lose_phone(laptop, table.jo)
    assert holds(laptop, table.gm)


def test_lost_phone_sent_again_shows_the_same_link_and_spares_the_new_phone(table):
    gm = client_for(table.gm, headers={"HX-Request": "true", "Submission-Key": "one-tap-only"})
    first, new = lose_phone(gm, table.jo), Client()
    new.post(first.context["link"])
    assert lose_phone(gm, table.jo).text == first.text
    assert holds(new, table.jo)


def test_an_open_seats_page_learns_that_its_invitation_is_old(table, pushed):
    pushed.addresses = lambda seat: [at(seat, "seats" if seat.is_gm else "home")]
    pushed.hear(Message(table.campaign.pk))
    lose_phone(client_for(table.gm), table.jo)
    assert (invitation(table.campaign).token in pushed(table.gm), pushed(table.tom)) == (True, "")
