"""Write me one, and rerolls that bring the records into step."""

import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import limits
from campaign.jobs.queue import run_job
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Campaign, Entry, Job
from campaign.reading.audiences import TABLE
from missions.demo.stage import do
from missions.files.handouts.operations import show
from missions.models import Clue, Dossier, Mission, Report, Scene
from missions.preparing.briefings import jobs
from missions.preparing.briefings.circumstances import OWN_DRAFTS, circumstances_of
from missions.preparing.briefings.operations import (
    choose_team,
    lock_fact,
    reroll_fact,
    reveal_briefing,
    rewrite_briefing,
    write_the_rest,
)
from missions.preparing.clues.giving import give_clue
from missions.preparing.drafts import filling
from missions.preparing.drafts.keeping import keep_mission
from missions.preparing.scenes.operations import add_scene
from missions.preparing.shelf.changes import recent_steps
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import start_mission
from missions.writer import write_mission
from rules.refusal import Refusal
from tests.archives.files import exported, imported
from tests.support.crawl import pages_of
from tests.support.drafts import (
    after,
    all_words,
    contents,
    facts,
    fresh,
    part,
    stored,
    work,
    written,
)
from tests.support.table import forget_cached
from tests.support.visits import get, post


def assert_in_step(mission):
    """Its records say just what the writer makes of its facts."""
    circumstances = circumstances_of(Campaign.objects.get(), fresh(mission))
    outline = write_mission(0, circumstances, facts(mission)).outline
    found, scenes = contents(mission), outline.scenes
    assert found["scenes"] == [tuple(getattr(e, name) for name in Scene.searched) for e in scenes]
    assert found["obstacles"] == {
        (scene.name, each.text, "\n".join(each.ways))
        for scene in scenes
        for each in scene.obstacles
    }
    assert {(text, where, a or b or "") for text, where, a, b in found["clues"]} == {
        (each.text, scene.name, each.leads_to) for scene in scenes for each in scene.clues
    }
    assert found["conclusions"] == [outline.conclusions]
    assert found["clocks"] == [(each.name, each.note) for each in outline.clocks]
    (plan,) = (each for scene in scenes for each in scene.pictures)
    assert found["pins"] == {(pin.x, pin.y, pin.label) for pin in plan.pins}
    assert [len(found[each]) for each in ("fights", "plans", "handouts")] == [1, 1, 1]
    assert all(found["texts"][each] == getattr(outline, each) for each in ("tape", "cast", "notes"))
    assert Report.objects.filter(archived=False).count() == len(outline.all_clues)


def test_write_me_one_shelves_a_whole_mission_as_one_entry_and_one_undo(table):
    entries = Entry.objects.count()
    post(table.gm, "prepare_mission")
    work()
    mission = Mission.objects.get()
    assert_in_step(mission)
    assert (Entry.objects.count() - entries, Dossier.objects.count()) == (2, 0)

    before, (step,) = contents(mission), recent_steps(table.gm, mission.key)
    do(table.gm, undo, Entry.objects.get(key=step.card.key))
    assert fresh(mission).archived
    assert not Scene.objects.filter(archived=False).exists()
    do(table.gm, undo, table.last_entry)
    assert contents(mission) == before


@pytest.mark.slow
def test_every_reroll_leaves_the_records_in_step_and_undoes_whole(table, mission):
    first = contents(mission)
    for name in ("stages", "villain", "mission_type", "place", "truth", "plan", "clues"):
        entries, before = Entry.objects.count(), facts(mission)
        after(table, reroll_fact, mission, name)
        assert facts(mission)[name] != before[name], name
        assert Entry.objects.count() == entries + 1
        assert_in_step(mission)
    last = contents(mission)
    after(table, rewrite_briefing, mission)
    assert_in_step(mission)
    do(table.gm, undo, table.last_entry)
    assert contents(mission) == last != first


def test_a_reroll_changes_only_what_differs(table, mission):
    after(table, reroll_fact, mission, "title")
    assert {each.path for each in table.last_entry.changes.all()} == {"title", "facts"}


def test_a_scene_is_rerolled_in_its_own_card_and_leaves_the_others(table, mission):
    stage, before = facts(mission)["stages"][0], facts(mission)
    scene = part(mission, f"scene/{stage}")
    post(table.gm, "reroll_fact", mission.key, fact=stage)
    work()
    changed = {name for name, value in facts(mission).items() if value != before[name]}
    assert {stage} <= changed <= {stage, "clues"}
    assert fresh(scene).read_aloud != scene.read_aloud
    assert f'value="{stage}"' in get(table.gm, "scene", mission.key, scene.key).text


def test_a_locked_scene_and_person_outlast_reroll_all(table, mission):
    before, stage = facts(mission), facts(mission)["stages"][0]
    for name in (stage, "runner"):
        do(table.gm, lock_fact, mission, name)
    now = facts(after(table, rewrite_briefing, mission))
    assert (now[stage], now["runner"]) == (before[stage], before["runner"])
    assert now["villain"] != before["villain"]


def test_a_briefing_alone_gets_the_rest_later_and_keeps_its_words(table):
    post(table.gm, "prepare_mission", only="briefing")
    work()
    mission = after(table, rewrite_briefing, Mission.objects.get())
    assert (Scene.objects.count(), mission.cast, bool(mission.obstacles)) == (0, "", True)
    assert "Write the rest" in get(table.gm, "shelved", mission.key).text

    whole = after(table, write_the_rest, mission)
    assert (whole.tape, whole.obstacles) == (mission.tape, "")
    assert_in_step(mission)
    with pytest.raises(Refusal, match="nothing more"):
        do(table.gm, write_the_rest, mission)


def test_the_rest_of_a_revealed_briefing_changes_nothing_that_players_see(table, pushed):
    mission = after(table, start_mission, scenes=False)
    do(table.gm, reveal_briefing)
    before = pages_of(table.jo), pushed(table.jo)
    after(table, write_the_rest, mission)
    assert (pages_of(table.jo), pushed(table.jo)) == before
    names = {each.name for each in Dossier.objects.all()}
    assert {stored(mission).people[each].full for each in ("villain", "runner")} <= names


def test_two_requests_at_once_make_two_whole_drafts(table, mission):
    for _ in range(2):
        do(table.gm, rewrite_briefing, mission)
    applies = [jobs.write_for(each) for each in Job.objects.filter(state="waiting")]
    for apply in applies:
        do(table.campaign, apply)
    assert_in_step(mission)


def test_a_new_team_is_called_on_and_one_undo_brings_back_the_old(table, mission):
    before = contents(mission)
    assert "Miles could" in all_words(mission)
    after(table, choose_team, mission, [table.vera.key], table.vera.key)
    assert "Miles could" not in all_words(mission)
    do(table.gm, undo, Entry.objects.get(event="team.chosen"))
    assert contents(mission) == before


@pytest.mark.slow
def test_the_writer_remembers_this_missions_drafts_and_then_the_shelfs(table):
    other, mission = written(table, scenes=False), written(table, scenes=False)
    size, drafts = len(json.dumps(mission.facts)), [facts(mission)]
    for _ in range(OWN_DRAFTS):
        drafts.insert(0, facts(after(table, rewrite_briefing, mission)))
    assert len(json.dumps(fresh(mission).facts)) < 1.5 * size
    offered = circumstances_of(table.campaign, fresh(mission)).offered
    assert offered == (*drafts[:OWN_DRAFTS], facts(other))

    do(table.gm, undo, table.last_entry)
    assert drafts[0] in circumstances_of(table.campaign, fresh(mission)).offered


def test_a_mission_that_would_be_too_large_is_refused_whole(table, monkeypatch):
    monkeypatch.setitem(filling._MOST, Scene, 4)
    mission = do(table.gm, prepare_mission)
    do(table.gm, add_scene, mission, "Mine")
    do(table.gm, rewrite_briefing, mission)
    run_job(Job.objects.get().pk)
    assert "at most 4 scenes" in get(table.gm, "shelved", mission.key).text
    assert (Scene.objects.count(), fresh(mission).tape) == (1, "")


def test_a_name_too_long_for_its_column_is_cut(table, monkeypatch):
    real = jobs.compose

    def wordy(*arguments):
        draft = real(*arguments)
        return replace(draft, outline=replace(draft.outline, drop="x" * 200))

    monkeypatch.setattr(jobs, "compose", wordy)
    assert after(table, rewrite_briefing, written(table, scenes=False)).drop == "x" * limits.NAME


def test_players_learn_nothing_of_writing_and_open_pages_follow_it(table, pushed):
    mission = after(table, start_mission, generate=False)
    before = pages_of(table.jo), pushed(table.jo)
    after(table, rewrite_briefing, mission)
    after(table, reroll_fact, mission, "villain")
    assert (pages_of(table.jo), pushed(table.jo)) == before
    assert stored(mission).people["villain"].surname in pushed(table.gm)


def test_an_imported_draft_is_the_same_and_goes_on_being_rerolled(table, mission):
    after(table, reroll_fact, mission, "stages")
    file = exported(table.campaign)
    gm = imported(file)
    assert exported(gm.campaign) == file

    copy, untouched = Mission.objects.get(campaign=gm.campaign), contents(mission)
    do(gm, reroll_fact, copy, "villain")
    work()
    assert Clue.standing(copy).count() == Clue.standing(mission).count()
    assert contents(copy) != untouched == contents(mission)


def test_writing_and_rerolling_take_a_few_queries_for_each_record(
    table, django_assert_max_num_queries
):
    mission = do(table.gm, prepare_mission, generate=True)
    with django_assert_max_num_queries(220):
        work()
    do(table.gm, rewrite_briefing, mission)
    with django_assert_max_num_queries(450):
        work()
    with django_assert_max_num_queries(40):
        get(table.gm, "shelved", mission.key)


@pytest.mark.slow
def test_no_page_of_a_draft_goes_stale(table):
    mission = after(table, start_mission)
    site = part(mission, "scene/site")

    def pages():
        routes = (("shelved",), ("cast",), ("scene", site.key))
        return [get(table.gm, route, mission.key, *more).text for route, *more in routes]

    for step in (
        (set_value, part(mission, "clue/loose end").report, "text", "Mine."),
        (remove, part(mission, "clock")),
        (give_clue, part(mission, "clue/handout")),
        (show, part(mission, "plan"), TABLE),
        (keep_mission, mission),
    ):
        before = pages()
        after(table, *step)
        now = pages()
        forget_cached()
        assert before != now == pages(), step


def test_a_written_mission_downloads_and_imports_with_its_drawings(table, mission):
    file = get(table.gm, "download_mission", mission.key).getvalue()
    post(table.gm, "import_mission", file=SimpleUploadedFile("mission.zip", file))
    copy = Mission.objects.latest("stamp")
    assert copy != mission
    for name in ("texts", "scenes", "obstacles", "clues", "fights", "plans", "handouts"):
        assert contents(copy)[name] == contents(mission)[name], name
