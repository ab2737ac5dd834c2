import pytest

from campaign.jobs import queue
from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Entry, Job, StateOfPlay
from missions.afterwards.debriefs.operations import Debrief, end_mission
from missions.demo.stage import act, do
from missions.preparing.briefings import operations as briefings
from missions.running import operations
from missions.running.regions import mission_context
from rules.figures import Phase
from rules.refusal import Refusal
from tests.support.table import now


def briefing(seat):
    seat.campaign.state.refresh_from_db()
    return mission_context(seat)["mission"]


def started(table):
    mission = do(table.gm, operations.start_mission, scenes=False)
    return mission, Job.objects.latest("pk")


def test_a_briefing_is_the_gms_until_revealed_and_its_setback_until_sprung(table):
    _, job = started(table)
    assert briefing(table.gm).job_state == "waiting"
    queue.run_job(job.pk)
    draft = briefing(table.gm)
    assert all([draft.title, draft.place, draft.deadline, draft.tape, draft.setback])
    assert briefing(table.jo) is None

    do(table.gm, briefings.reveal_briefing)
    assert (briefing(table.jo).tape, briefing(table.jo).setback) == (draft.tape, None)
    do(table.gm, briefings.spring_setback)
    assert briefing(table.jo).setback == draft.setback


def test_a_task_delivered_twice_writes_one_briefing(table):
    _, job = started(table)
    queue.run_job(job.pk)
    queue.run_job(job.pk)
    assert Entry.objects.filter(headline__startswith="drafted").count() == 1


def test_a_failed_job_shows_and_can_be_tried_again(table, monkeypatch):
    _, job = started(table)
    with monkeypatch.context() as patch:
        patch.setattr("missions.preparing.briefings.jobs.compose", lambda *a, **k: 1 / 0)
        queue.run_job(job.pk)
    assert briefing(table.gm).job_state == "failed"

    do(table.gm, queue.retry, job)
    queue.run_job(job.pk)
    assert briefing(table.gm).tape


def test_a_job_is_left_to_its_worker_until_the_lease_runs_out(table):
    _, job = started(table)
    Job.objects.update(leased_until=queue.now() + queue.LEASE)
    queue.run_job(job.pk)
    assert not briefing(table.gm).tape

    Job.objects.update(leased_until=queue.now() - 1)
    queue.run_job(job.pk)
    assert briefing(table.gm).tape


def test_tech_buys_by_phase_gadgets_go_back_and_a_new_mission_refills(table):
    started(table)
    do(table.gm, operations.move_to, Phase.MISSION_TIME)
    with pytest.raises(Refusal, match="phase"):
        act(table.jo, table.vera, "spend", subject="tech", way="advanced")
    act(table.jo, table.vera, "spend", subject="tech", text="Radio")
    act(table.tom, table.miles, "spend", subject="tech", text="Exploding pen")
    do(table.gm, set_value, table.miles.items.get(), "gadget", False)

    do(table.gm, end_mission, Debrief(returned=[each.key for each in now(table.vera).gear]))
    assert (len(now(table.vera).gear), len(now(table.miles).gear)) == (0, 1)
    assert now(table.vera).points("tech") == 1
    do(table.jo, set_value, table.vera.resources.get(name="tech"), "value", 0)
    started(table)
    assert now(table.vera).points("tech") == 1


def test_one_mission_at_a_time_and_its_end_can_be_undone(table):
    mission, _ = started(table)
    with pytest.raises(Refusal, match="under way"):
        started(table)
    do(table.gm, end_mission)
    do(table.gm, undo, table.last_entry)
    state = StateOfPlay.objects.get(campaign=table.campaign)
    assert (state.mission, state.phase) == (mission.key, "tape")
