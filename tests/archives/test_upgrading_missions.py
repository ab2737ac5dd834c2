"""Missions from before the shelf were run as they were made. They open on it, and can be undone."""

import pytest
from django.utils.html import escape

from campaign.models import Entry, StateOfPlay
from missions.afterwards.debriefs.operations import Debrief, end_mission
from missions.demo.stage import do
from missions.models import Mission
from missions.running.operations import put_aside, run_mission
from rules.refusal import Refusal
from tests.archives.files import CAMPAIGN_V1, imported
from tests.support.table import insist
from tests.support.visits import get

pytestmark = pytest.mark.django_db


@pytest.fixture
def gm():
    return imported(CAMPAIGN_V1.read_bytes())


def state():
    return StateOfPlay.objects.values_list("mission", "phase").get()


def test_an_old_mission_opens_whole_while_running_and_once_closed(gm):
    mission = Mission.objects.get()
    assert "Running:" in get(gm, "shelf").text
    for route in ("scenes", "cast", "opposition"):
        assert get(gm, route, mission.key).status_code == 200
    do(gm, end_mission, Debrief("success"))
    page = get(gm, "shelved", mission.key).text
    assert "Closed: success" in page
    texts = [each for each in (mission.tape, mission.objective, mission.truth) if each]
    assert texts
    assert all(escape(each) in page for each in texts)


def test_its_start_is_undone_and_restored_as_it_always_was(gm):
    before = state()
    insist(gm, Entry.objects.get(event="mission.started"))
    assert (state(), Mission.objects.get().archived) == (("", "no_mission"), True)
    assert Mission.objects.get().key not in get(gm, "shelf").text
    insist(gm, Entry.objects.filter(sort="undo").latest("stamp"))
    assert (state(), Mission.objects.get().archived) == (before, False)


def test_it_is_put_aside_and_resumed_and_then_keeps_its_start(gm):
    before = state()
    do(gm, put_aside)
    do(gm, run_mission, Mission.objects.get())
    assert state() == before
    with pytest.raises(Refusal, match="Undo the later first"):
        insist(gm, Entry.objects.get(event="mission.started"))
