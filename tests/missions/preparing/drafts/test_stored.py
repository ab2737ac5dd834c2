"""Facts that an earlier release stored, and facts from a file that anyone could have made."""

import json
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaign.log.write import writing
from missions.demo.stage import do
from missions.models import Dossier, Mission, Scene
from missions.preparing.briefings.operations import reroll_fact, rewrite_briefing, write_the_rest
from missions.preparing.briefings.stored import rewritten
from missions.preparing.drafts.keeping import keep_mission
from missions.preparing.shelf.operations import prepare_mission
from rules.refusal import Refusal
from tests.archives.files import CAMPAIGN_V1, exported, imported
from tests.support.drafts import after, facts, fresh, stored, work
from tests.support.table import insist
from tests.support.visits import get

RELEASED = json.loads(Path(__file__).with_name("facts-0.1.0.json").read_text("utf-8"))
JUNK = [
    *(None, "", "nonsense", "(*", -1, 10**12, [], ["x"], {}, {"x": ["y"]}),
    {"title": "", "given_name": "", "surname": "", "language": "Elvish", "he": "he", "part": "x"},
    {"city": "", "kind": "moon", "haven": "", "station": ""},
    {"mission_type": "x", "stake": "y"},
    *({"cover": "The Baron"}, {"objective": "Win"}, {"hunter": "(*"}),
]


@pytest.fixture
def old(table):
    """Drafted as 0.1.0 did it, and then migrated."""
    mission = do(table.gm, prepare_mission)
    with writing(table.gm) as write:
        draft = write.entry("briefing.drafted", mission, "is drafted")
        for name, value in (RELEASED["written"] | {"facts": RELEASED}).items():
            draft.set(mission, name, value)
    migration = import_module("missions.migrations.0013_drafts_keep_digests")
    migration.keep_digests(apps, SimpleNamespace(connection=connection))
    return fresh(mission)


def test_its_drafting_is_undone_and_restored(table, old):
    drafted = table.last_entry
    insist(table.gm, drafted)
    assert (fresh(old).tape, fresh(old).facts) == ("", {})
    insist(table.gm, table.last_entry)
    assert (fresh(old).facts, rewritten(fresh(old))) == (old.facts, ())


def test_one_in_a_released_archive_still_tells_the_gms_words_from_the_writers(db):
    file = json.loads(CAMPAIGN_V1.read_bytes())
    stored = RELEASED | {"rewritten": ["title"]}
    file["records"]["mission"][0] |= RELEASED["written"] | {"facts": stored, "drop": "Mine"}
    imported(json.dumps(file).encode())
    mission = Mission.objects.get()
    assert rewritten(mission) == ("title", "drop")
    assert mission.facts["chosen"] == RELEASED["chosen"]


def test_a_released_draft_opens_whole_and_travels(table, old):
    page = get(table.gm, "shelved", old.key).text
    assert all(f'id="fact-{each["name"]}"' in page for each in RELEASED["chosen"])
    assert "Hand back" not in page
    assert stored(old).people["villain"].full in get(table.gm, "cast", old.key).text
    do(table.gm, keep_mission, old)
    assert Dossier.objects.count() >= 2
    file = exported(table.campaign)
    assert exported(imported(file).campaign) == file


def test_its_locks_hold_where_they_still_mean_something_and_the_rest_are_lifted(table, old):
    locks = dict.fromkeys(("villain", "title", "deadline", "truth", "obstacles"), True)
    Mission.objects.update(locked=locks, drop="Mine")
    new = after(table, rewrite_briefing, old)
    assert (new.title, new.deadline, new.drop) == (old.title, old.deadline, "Mine")
    assert stored(new).people["villain"].full == stored(old).people["villain"].full in old.tape
    assert (stored(new).refusal, Scene.objects.count()) == ("", 0)
    assert set(new.locked) == {"villain", "title", "deadline"}


def test_the_rest_can_be_written_for_it(table, old):
    new = after(table, write_the_rest, old)
    assert new.title == old.title
    assert stored(new).people["villain"].full in old.tape
    assert Scene.objects.count() >= 5


@pytest.mark.parametrize("seed", range(4))
def test_junk_from_a_file_crashes_no_job_or_page(table, mission, seed):
    rng, junk = Random(seed), deepcopy(mission.facts)
    for fact in rng.sample(junk["chosen"], 20):
        fact |= {"value": rng.choice(JUNK), "text": rng.choice(("", "(*", "x" * 500))}
    junk["chosen"].append(junk["chosen"][0] | {"name": "no such/fact"})
    keys = [each.get("key", "") for each in junk["parts"].values()]
    for name in (*rng.sample(sorted(junk["parts"]), 15), "scene/nowhere", "dossier/", "what"):
        junk["parts"][name] = {"key": rng.choice(keys), "digests": {"no": "such"}}
    locked = dict.fromkeys(rng.sample([each["name"] for each in junk["chosen"]], 3), True)
    Mission.objects.update(facts=junk | {"tone": "caper" if seed else "opera"}, locked=locked)

    gm = imported(exported(table.campaign))
    copy = Mission.objects.get(campaign=gm.campaign)
    for route in ("shelved", "scenes", "cast", "opposition", "booklet", "invent_member"):
        assert get(gm, route, copy.key).status_code == 200
    for step in ((reroll_fact, "title"), (rewrite_briefing,), (keep_mission,)):
        try:
            do(gm, step[0], copy, *step[1:])
        except Refusal:
            continue
        work()
    assert facts(copy) or stored(copy).refusal
