from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.tables import PASSWORD, found_campaign, join, link_on_screen
from tests.browser.viewers import LAPTOP, PHONE

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) Chrome/126.0.0.0 Mobile Safari/537.36"
SHUT_OUT = "this browser has no seat"


def test_a_player_signs_out_their_old_phone_while_its_page_is_open(viewer, demo, jo):
    old = viewer(PHONE, user_agent=ANDROID).take_seat(demo.player)
    jo.taps_to("Options", "Your devices")
    assert faults_of(jo, phone=True) == []

    jo.tap("Sign out Chrome on Android")

    old.sees(SHUT_OUT)
    jo.sees("That device is signed out", jo.dialog)
    jo.tap("Sign out this device")
    expect(jo.vitals).to_have_count(0)


def test_a_lost_phone_is_shut_out_in_one_step(viewer, embedded):
    olga = viewer(LAPTOP)
    invitation = found_campaign(olga, embedded, "Impossible Missions")
    lost = viewer(PHONE, user_agent=ANDROID)
    join(lost, invitation, "Jo")
    sheet = lost.page.url
    lost.open(embedded.urls[0]).tap("Make an account")
    for label, text in {"Name": "Jo", "Password": PASSWORD, "Password conf": PASSWORD}.items():
        lost.type(label, text)
    lost.tap("Create the account")
    lost.open(sheet).wait_until_live()

    olga.taps_to("Jo", "Lost phone")

    lost.sees(SHUT_OUT)
    olga.sees("The account Jo is signed out", olga.dialog)
    expect(olga.page.get_by_label("Invitation link")).not_to_have_value(invitation)
    lost.open(invitation).sees("was replaced")
    viewer(PHONE).take_seat(link_on_screen(olga, embedded))


def test_a_new_password_clears_the_secrets_from_another_open_page(viewer, embedded):
    olga = viewer(LAPTOP)
    found_campaign(olga, embedded, "Impossible Missions")
    olga.wait_until_live()
    phone = viewer(PHONE).open(f"{embedded.urls[0]}/sign-in/")
    phone.tap("Forgotten your password?")
    phone.sees("recovery link")
    assert faults_of(phone, phone=True) == []
    phone.type("Name", "Olga")
    phone.type("Password", PASSWORD)
    phone.taps_to("Sign in", "Change password")
    phone.type("Old password", PASSWORD)
    for label in ("New password", "New password confirmation"):
        phone.type(label, "the owl flies east")
    assert faults_of(phone, phone=True) == []

    phone.tap("Change the password")

    phone.sees("on this device only")
    olga.sees(SHUT_OUT)


def test_signing_out_takes_the_accounts_drafts_off_the_device(embedded, viewer):
    gm = viewer(LAPTOP)
    found_campaign(gm, embedded, "Impossible Missions")
    gm.tap("Log")
    gm.type("A note for the log", "Brandt is the mole")
    kept = "() => JSON.stringify(localStorage)"
    assert "Brandt" in gm.page.evaluate(kept)
    gm.taps_to("Backchannel", "Sign out")
    gm.sees("Sign in")
    assert "Brandt" not in gm.page.evaluate(kept)
