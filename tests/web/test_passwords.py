import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from campaign.models import Link
from campaign.people.accounts.links import recovery_link
from campaign.people.seats.operations import seat_link
from tests.support.accounts import PASSWORD, make_user, sign_in, signed_in_as
from tests.support.table import client_for
from tests.support.visits import at

NEW = "the owl flies east"
FORM = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def olga(table):
    return make_user("Olga", table.gm)


@pytest.fixture(params=["changed", "recovered"])
def set_password(request, olga):
    """Returns the browser that did it."""

    def change():
        client = signed_in_as(olga)
        client.post(reverse("change_password"), FORM)
        return client

    def recover():
        client = Client()
        client.post(recovery_link(olga).get_absolute_url(), FORM)
        return client

    return change if request.param == "changed" else recover


def test_only_the_new_password_signs_in(olga, set_password):
    assert get_user(set_password()) == olga
    assert "do not match" in sign_in(Client(), "Olga").text
    assert sign_in(Client(), "Olga", NEW).status_code == 302


def test_a_new_password_shuts_every_way_in_that_the_old_one_gave(table, olga, set_password):
    signed_in, switched, granted = signed_in_as(olga), signed_in_as(olga), client_for(table.gm)
    switched.post(at(table.gm, "switch_seat", table.gm.key))  # which gives it a grant as well
    links = [each.get_absolute_url() for each in (recovery_link(olga), seat_link(table.gm))]
    player = client_for(table.jo)

    mine = set_password()

    def statuses(*clients):
        return [each.get(at(table.gm, "log")).status_code for each in clients]

    assert statuses(signed_in, switched, granted) == [404] * 3
    assert statuses(mine, player) == [200] * 2
    assert [Client().get(each).status_code for each in links] == [404] * 2
    assert len(mine.get(at(table.gm, "devices", table.gm.key)).context["devices"]) == 1


def test_a_copy_of_the_changing_browsers_own_cookie_is_signed_out(olga):
    client, copy = signed_in_as(olga), Client()
    copy.cookies.load({name: each.value for name, each in client.cookies.items()})
    assert get_user(copy) == olga
    client.post(reverse("change_password"), FORM)
    assert get_user(copy).is_anonymous


def test_a_recovery_link_outlasts_a_get_and_works_once(olga, client):
    address = recovery_link(olga).get_absolute_url()
    assert client.get(address).status_code == 200
    assert get_user(client).is_anonymous
    assert "Password changed" in client.post(address, FORM, follow=True).text
    assert Client().post(address, FORM).status_code == 404


def test_a_recovery_link_ends_earlier_ones_when_it_is_made_and_all_when_it_is_used(olga, client):
    first, second = (recovery_link(olga).get_absolute_url() for _ in range(2))
    assert client.get(first).status_code == 404
    left_by_a_release = Link.objects.create(purpose=Link.Purpose.RECOVER, user=olga)
    anothers = recovery_link(make_user("Hana"))

    client.post(second, FORM)

    assert client.get(left_by_a_release.get_absolute_url()).status_code == 404
    assert client.get(anothers.get_absolute_url()).status_code == 200


def test_a_signed_in_phone_cannot_guess_the_password_without_limit(olga):
    phone, address = signed_in_as(olga), reverse("change_password")
    for _ in range(10):
        assert "not your present" in phone.post(address, FORM | {"old_password": "guess"}).text
    assert "10 wrong passwords a minute" in phone.post(address, FORM).text
    olga.refresh_from_db()
    assert olga.check_password(PASSWORD)


def test_a_stranger_is_sent_to_sign_in_and_told_how_to_recover(db, client):
    assert "backchannel recover" in client.post(reverse("change_password"), FORM, follow=True).text
