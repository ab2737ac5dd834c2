import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaign.models import Campaign, User
from campaign.people.seats.operations import seat_link
from tests.archives.files import CAMPAIGN_V2, contents
from tests.support.visits import at

pytestmark = pytest.mark.django_db


def signed_in(*, invited=True, **options):
    client = Client(**options)
    client.force_login(User.objects.create(username="Mother", folded="mother", invited=invited))
    return client


def upload(client, raw=None, **data):
    file = SimpleUploadedFile("desk.json", raw or CAMPAIGN_V2.read_bytes())
    return client.post("/import/", {"file": file, **data})


def test_whoever_imports_is_the_gm_and_hands_out_the_other_seats():
    client = signed_in()
    response = upload(client)
    gm, jo = Campaign.objects.get(owner__username="Mother").seats.all()
    assert (response.url, gm.owns_campaign, jo.user) == (at(gm, "seats"), True, None)
    assert "Véra" in Client().post(seat_link(jo).get_absolute_url(), follow=True).text

    response = client.get(at(gm, "download_campaign"))
    assert response["Content-Disposition"].startswith('attachment; filename="the-zizkov-desk-')
    assert contents(response.content) == contents(CAMPAIGN_V2.read_bytes())


def test_a_second_tap_makes_no_second_campaign_but_a_second_visit_does():
    client = signed_in()
    for campaigns in (1, 2):
        once = re.search(r'name="submission" value="(\w+)"', client.get("/import/").text)[1]
        assert upload(client, submission=once).url == upload(client, submission=once).url
        assert Campaign.objects.count() == campaigns


def test_importing_takes_an_account_that_may_create_campaigns():
    assert [upload(each).status_code for each in (Client(), signed_in(invited=False))] == [403, 403]
    assert not Campaign.objects.exists()


def test_importing_takes_the_pages_own_token():
    assert upload(signed_in(enforce_csrf_checks=True)).status_code == 403


def test_a_refusal_is_shown_beside_the_file():
    response = upload(signed_in(), CAMPAIGN_V2.read_bytes()[:900])
    assert (response.status_code, "cut short" in response.text) == (422, True)
