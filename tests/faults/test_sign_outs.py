"""A device that is signed out hears nothing more, whichever web process its page is on."""

import re
from functools import partial
from urllib.parse import urlsplit

import pytest

from tests.support.phones import PASSWORD, at_once, submit

pytestmark = pytest.mark.demo

SECRET = "The mole is Pavel"


def seat_path(gm, name):
    row = re.search(rf"<li\b(?:(?!</li>).)*?<b>{name}</b>.*?</li>", gm.read("seats/"), re.DOTALL)
    return re.search(r"seats/\w{12}/", row[0])[0]


def own_seat_path(phone):
    return re.search(r"(seats/\w{12}/)devices/", phone.read("menu/"))[1]


def sign_out_the_other(phone):
    """The list starts with the device that asks for it."""
    _, other = re.findall(
        r'hx-post="(\S+/sign-out/)"', phone.read(f"{own_seat_path(phone)}devices/")
    )
    phone.write(other)


def send_form(phone, path, **data):
    """Signing in changes the token, so it is read afresh each time."""
    phone.client.headers["X-CSRFToken"] = phone.client.cookies["backchannel_csrf"]
    phone.client.post(phone.home.join(path), data=data).raise_for_status()
    phone.client.headers["X-CSRFToken"] = phone.client.cookies["backchannel_csrf"]


@pytest.fixture
def second_gm(deployment, phone):
    """The GM's seat on a second device, which is on the other web process."""
    return phone(deployment.urls[1] + urlsplit(deployment.demo.gm).path)


@pytest.fixture
def signed_in(gm, second_gm):
    """The same, but holding the seat by its account alone."""
    send_form(gm, "/sign-up/", username="Control", password1=PASSWORD, password2=PASSWORD)
    sign_out_the_other(gm)
    send_form(second_gm, "/sign-in/", username="Control", password=PASSWORD)
    return second_gm


def test_signing_out_one_device_ends_its_stream_and_no_other(gm, second_gm):
    ours, theirs = gm.listen(), second_gm.listen()
    sign_out_the_other(gm)
    gm.note(SECRET, to="gm")
    assert theirs.rest() == ["dismissed"]
    assert [name for name, _ in ours.until(SECRET)] == ["update"]
    assert second_gm.get("stream/").status_code == 404


@pytest.mark.parametrize("how", ["sign out", "lost phone", "change", "recover"])
def test_a_sign_in_that_ends_takes_its_stream_with_it(deployment, gm, signed_in, phone, how):
    stream = signed_in.listen()
    new = {"new_password1": "the owl flies east", "new_password2": "the owl flies east"}
    if how == "sign out":
        sign_out_the_other(gm)
    elif how == "lost phone":
        gm.write(f"{own_seat_path(gm)}lost/")
    elif how == "change":
        send_form(gm, "/account/password/", old_password=PASSWORD, **new)
    else:
        link = deployment.run("recover", "Control", "--port", str(deployment.ports[0])).strip()
        submit(link, **new).raise_for_status()
        gm = phone(deployment.demo.gm)
    gm.note(SECRET, to="gm")
    assert stream.rest() == ["dismissed"]


def test_a_gm_who_is_demoted_while_viewing_as_a_player_loses_that_stream(gm, player):
    jo, tom = seat_path(gm, "Jo"), seat_path(gm, "Tom")
    gm.write(jo, change="promote")
    send_form(player, "view-as/", player=tom.split("/")[1])
    as_tom = player.listen()
    gm.write(jo, change="demote")
    gm.note("Carry on")
    assert as_tom.rest() == ["dismissed"]


def test_a_process_that_redis_never_told_ends_the_stream_by_itself(server, redis_server, phone):
    server.stop_worker()
    gm, player = phone(server.demo.gm), phone(server.demo.player)
    stream = player.listen()
    redis_server.stop()
    gm.write(f"{seat_path(gm, 'Jo')}lost/")
    assert stream.rest() == ["dismissed"]
    redis_server.start()


def test_a_lost_phone_cannot_renew_its_grant_while_it_is_being_signed_out(deployment, gm, phone):
    jo = seat_path(gm, "Jo")
    link = deployment.demo.player
    for _ in range(5):
        lost = phone(link)
        *_, answer = at_once(
            *[partial(lost.post, f"{jo}switch/")] * 6, partial(gm.write, f"{jo}lost/")
        )
        assert lost.get("log/").status_code == 404
        link = deployment.urls[1] + re.search(r"/seat/\w+/", answer.text)[0]
