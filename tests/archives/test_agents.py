import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Entry
from campaign.people.seats.operations import add_seat, found_campaign
from campaign.reading.audiences import GM
from characters.gear.operations import add_item
from characters.models import Character
from missions.demo import classified, impossible_missions, rhand, subterfuge, top_secret
from missions.demo.stage import do
from tests.archives.files import AGENT_V1, CAMPAIGN_V1, contents
from tests.support.visits import get, post

pytestmark = pytest.mark.django_db


def newcomer(game):
    return do(found_campaign("Elsewhere", game, owner=None).campaign, add_seat, "Sam")


def upload(seat, raw):
    return post(seat, "upload_agent", file=SimpleUploadedFile("agent.json", raw))


@pytest.mark.slow
@pytest.mark.parametrize("demo", [impossible_missions, classified, top_secret, subterfuge, rhand])
def test_an_agent_moves_to_another_campaign_without_the_gms_secrets(demo):
    campaign = demo.build()
    gm, sam = campaign.seats.get(is_gm=True), newcomer(campaign.game_key)
    for agent in Character.objects.filter(campaign=campaign, agent=True).exclude(player=None):
        do(gm, set_value, agent, "gm_notes", "NIGHTJAR")
        do(gm, add_item, agent, "Pen", "", "NIGHTJAR")
        do(gm, set_value, do(gm, add_item, agent, "NIGHTJAR’s bug"), "audience", GM)
        raw = get(agent.player, "download_agent", agent.key).content
        assert contents(raw) == contents(get(gm, "download_agent", agent.key).content)
        for secret in (b"NIGHTJAR", b'"luck"', b"another service"):
            assert secret not in raw

        assert "HX-Redirect" in upload(sam, raw).headers
        arrived = sam.characters.latest("stamp")
        assert contents(get(sam, "download_agent", arrived.key).content) == contents(raw)


def test_a_secret_pool_is_rolled_afresh_whatever_the_file_says():
    agent = Character.objects.filter(campaign=top_secret.build()).exclude(player=None)[0]
    file, sam = (
        json.loads(get(agent.player, "download_agent", agent.key).content),
        newcomer("top_secret"),
    )
    file["agent"]["resources"].append({"name": "luck", "value": 99, "maximum": None})
    upload(sam, json.dumps(file).encode())
    luck = sam.characters.get().resources.get(name="luck")
    assert (luck.audience, 0 < luck.value < 99) == (GM, True)


def test_the_version_1_file_imports_and_can_be_undone(table):
    upload(table.tom, AGENT_V1.read_bytes())
    arrived = table.tom.characters.get(name="Véra")
    again = contents(get(table.tom, "download_agent", arrived.key).content)
    assert again["agent"].pop("saved_rolls") == []
    assert again == contents(AGENT_V1.read_bytes()) | {"version": 2}
    assert get(table.jo, "picture", "character", arrived.key).status_code == 200
    do(table.tom, undo, table.last_entry)
    assert table.tom.characters.get(name="Véra").archived


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"gm_notes": "Trust her."}, "agent/gm_notes"),
        ({"name": " "}, "agent/name"),
        ({"ratings": {"attributes": []}}, "cannot read these ratings"),
        ({"wounds": [{"location": "tail", "level": 1}]}, "no location “tail”"),
        ({"wounds": [{"location": "body", "level": 50}]}, "is 0 to"),
        ({"conditions": [{"name": "a", "label": "A", "value": 1, "until": ""}] * 2}, "same name"),
        ({"resources": [{"name": "tech", "value": 1, "maximum": None}]}, "Tech needs a maximum"),
        ({"resources": [{"name": "cool", "value": 1, "maximum": 5}]}, "Cool has no maximum"),
        ({"portrait": "UklGRg=="}, "not a whole WebP"),
    ],
)
def test_a_wrong_agent_is_refused_and_leaves_nothing(table, change, cause):
    file, entries = json.loads(AGENT_V1.read_bytes()), Entry.objects.count()
    file["agent"] |= change
    response = upload(table.tom, json.dumps(file).encode())
    assert (response.status_code, cause in response.text) == (422, True)
    assert (Entry.objects.count(), table.tom.characters.count()) == (entries, 1)


def test_the_wrong_file_is_named(classified):
    assert "is for Impossible Missions" in upload(classified.jo, AGENT_V1.read_bytes()).text
    assert "holds a campaign" in upload(classified.jo, CAMPAIGN_V1.read_bytes()).text
    assert "at most 5 MB" in upload(classified.jo, b" " * 5_000_001).text
