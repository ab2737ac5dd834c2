import json
import os
import subprocess
import sys
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from missions.preparing.documents.reading import read
from missions.preparing.drafts.fitting import for_team, ready_made
from missions.writer import write_mission
from missions.writer.tone import TONES
from rules.registry import GAMES


def printed(*arguments):
    """No test here may use the database, so a query would fail it."""
    call_command(
        "write-mission", *arguments, stdout=(out := StringIO()), stderr=(err := StringIO())
    )
    return out.getvalue(), err.getvalue()


@pytest.mark.parametrize(("tone", "key"), list(zip((*TONES, "caper"), GAMES, strict=True)))
def test_its_markdown_reads_back_as_the_same_mission(tone, key):
    game = GAMES[key]
    circumstances = replace(for_team(game, ready_made(game)), tone=tone)
    for seed in range(6):
        text, said = printed("--game", key, "--tone", tone, "--seed", seed)
        assert read(text) == write_mission(seed, circumstances).outline
        assert ("[!text]" in text, said) == (False, "")
        assert all(each.name in text for each in game.making.templates())


def test_its_json_has_scenes_whose_clues_lead_to_scenes_or_to_null():
    mission = json.loads(printed("--game", "impossible_missions", "--seed", "-3", "--json")[0])
    names = [each["name"] for each in mission["scenes"]]
    assert len(set(names)) == len(names)
    assert [each["opening"] for each in mission["scenes"]] == [True] + [False] * (len(names) - 1)
    clues = [clue for each in mission["scenes"] for clue in each["clues"]]
    assert {each["leads_to"] for each in clues} == {None, *names[1:]}
    assert sum(each["conclusion"] == mission["conclusions"][0] for each in clues) == 3
    assert (mission["tone"], mission["seed"]) == ("caper", -3)
    assert mission["cast"][0]["name"] in mission["briefing"]["tape"]


def test_it_writes_for_a_starting_points_agents():
    mission = json.loads(printed("--game", "Thin Ice", "--seed", "1", "--json")[0])
    assert (mission["game"], mission["team"][0]) == ("highest_die", "The Face")


def test_it_forgives_case_and_separators_and_names_the_choices():
    usual = printed("--game", "impossible_missions", "--seed", "1")
    assert (
        printed("--game", "Impossible-Missions", "--tone", "cold war CAPER", "--seed", "1") == usual
    )
    with pytest.raises(CommandError, match=r"no game called “chess”\. Choose from: impossible_m"):
        printed("--game", "chess")
    with pytest.raises(CommandError, match=r"no tone called “”\. Choose from: caper, thriller"):
        printed("--game", "rhand", "--tone", "")


@pytest.mark.slow
def test_it_needs_no_database_and_any_process_writes_the_same_from_the_seed(tmp_path):
    def run(*arguments, **variables):
        command = [sys.executable, "manage.py", "write-mission", "--game", "impossible_missions"]
        env = os.environ | {"BACKCHANNEL_DATA": str(tmp_path)} | variables
        return subprocess.run([*command, *arguments], env=env, capture_output=True, check=True)

    first = run(PYTHONHASHSEED="1")
    again = run(*first.stderr.decode().split()[-2:], PYTHONHASHSEED="2", PYTHONIOENCODING="ascii")
    assert (again.stdout, again.stderr) == (first.stdout, b"")
    assert first.stdout.decode().startswith("# Operation ")
    assert not list(tmp_path.glob("*.sqlite3*"))
