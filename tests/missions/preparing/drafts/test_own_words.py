"""What the GM types, adds, removes or plays is left alone, and the rest obeys it."""

import pytest

from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.log.values.typing import edit_text
from campaign.models import Entry, Job
from campaign.reading.audiences import TABLE
from missions.demo.stage import do
from missions.files.handouts.operations import show
from missions.files.handouts.pins import place_pin
from missions.models import Clue, Scene
from missions.preparing.briefings import jobs
from missions.preparing.briefings.operations import (
    choose_style,
    hand_back,
    reroll_fact,
    rewrite_briefing,
)
from missions.preparing.cast.operations import add_to_cast
from missions.preparing.clues.giving import give_clue
from missions.preparing.clues.operations import add_clue
from missions.preparing.drafts.claims import Claims
from missions.preparing.drafts.handing_back import changes_in
from missions.preparing.drafts.holds import holds_of
from missions.preparing.drafts.typed import typed_in
from missions.preparing.obstacles.operations import add_obstacle
from missions.preparing.planner.plans import set_up
from missions.preparing.scenes.operations import add_scene, move_scene
from missions.preparing.shelf.operations import prepare_mission
from missions.running.operations import start_mission
from missions.running.scenes.operations import finish_scene
from missions.writer.circumstances import Typed
from rules.refusal import Refusal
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
from tests.support.visits import get, post


def held(mission):
    return set(holds_of(Claims(fresh(mission))))


def changes(mission):
    return [each.id for each in changes_in(Claims(fresh(mission)))]


def errand(mission):
    """The name of the fact of a scene that a draft may lack, and that scene."""
    stage = facts(mission)["stages"][0]
    return stage, part(mission, f"scene/{stage}")


def test_a_new_draft_has_nothing_of_the_gms(mission):
    assert (held(mission), changes(mission)) == (set(), [])
    assert typed_in(Claims(mission)) == Typed()


def test_an_edited_scene_is_held_and_its_text_left_until_it_is_handed_back(table, mission):
    (stage, scene), before = errand(mission), facts(mission)
    do(table.gm, set_value, scene, "notes", "Mine.")
    with pytest.raises(Refusal, match="is held"):
        do(table.gm, reroll_fact, mission, stage)
    after(table, rewrite_briefing, mission)
    assert (fresh(scene).notes, facts(mission)[stage]) == ("Mine.", before[stage])
    assert "Hand back: Notes of" in get(table.gm, "scene", mission.key, scene.key).text

    after(table, hand_back, mission, f"scene/{stage}:notes")
    assert "If it goes well" in fresh(scene).notes
    assert (held(mission), changes(mission)) == (set(), [])
    do(table.gm, undo, Entry.objects.get(event="briefing.handed_back"))
    assert (fresh(scene).notes, held(mission)) == ("Mine.", {stage})


def test_any_other_text_is_left_alone_and_can_be_handed_back(table, mission):
    texts = {
        "conclusion": "name",
        "clock": "note",
        "obstacle/site/0": "ways",
        "fight": "title",
        "plan": "caption",
        "pin/0": "label",
    }
    edited = {name: (part(mission, name), field) for name, field in texts.items()}
    edited["clue/truth 0"] = (part(mission, "clue/truth 0").report, "text")
    for record, field in edited.values():
        do(table.gm, set_value, record, field, "Mine")
    after(table, rewrite_briefing, mission)
    assert {getattr(fresh(record), field) for record, field in edited.values()} == {"Mine"}
    assert set(changes(mission)) == set(edited)
    for name in edited:
        do(table.gm, hand_back, mission, name)
    work()
    assert "Mine" not in {getattr(fresh(record), field) for record, field in edited.values()}


def test_what_the_gm_adds_holds_its_scene_and_whatever_it_points_to(table, mission):
    (stage, scene), before = errand(mission), facts(mission)
    obstacle = do(table.gm, add_obstacle, scene, "A goose.")
    own = do(table.gm, add_scene, mission, "The aftermath")
    do(table.gm, add_clue, mission, "A feather.", own, conclusion=part(mission, "conclusion"))
    pin = do(table.gm, place_pin, part(mission, "plan"), 5, 5, "The nest")
    now = facts(after(table, rewrite_briefing, mission))
    assert all(now[each] == before[each] for each in (stage, "truth", "site", "plan"))
    assert not any(fresh(each).archived for each in (scene, obstacle, own, pin, pin.attachment))
    assert Scene.standing(mission).last() == own


def test_what_the_gm_removes_stays_removed_until_it_is_handed_back(table, mission):
    names = ("clue/loose end", "obstacle/site/0", "clock", "fight", "scene/middle")
    records = [part(mission, name) for name in names]
    for record in records:
        do(table.gm, remove, record)
    after(table, rewrite_briefing, mission)
    assert [part(mission, name) for name in names] == records
    assert all(fresh(each).archived for each in records)
    assert (contents(mission)["clocks"], contents(mission)["fights"]) == ([], [])
    after(table, hand_back, mission, "scene/middle")
    assert not fresh(records[-1]).archived


def test_reroll_all_does_without_an_errand_that_was_removed(table, mission):
    stage, scene = errand(mission)
    do(table.gm, remove, scene)
    assert stage not in facts(after(table, rewrite_briefing, mission))["stages"]
    assert not Clue.standing(mission).filter(leads_to__archived=True).exists()


def test_a_scene_that_was_moved_stays_there_and_is_not_held(table, mission):
    finale, opening = part(mission, "scene/finale"), part(mission, "scene/opening")
    do(table.gm, move_scene, finale, opening, after=False)
    assert held(mission) == set()
    after(table, rewrite_briefing, mission)
    assert Scene.standing(mission).first() == finale


def test_what_the_table_has_had_never_changes(table):
    mission = after(table, start_mission)
    clue, plan = part(mission, "clue/handout"), part(mission, "plan")
    (stage, scene), handout = errand(mission), part(mission, "handout")
    do(table.gm, give_clue, clue)
    do(table.gm, show, plan, TABLE)
    do(table.gm, finish_scene, scene)
    assert held(mission) >= {stage, "site", "finale", "handout", "plan", "clues", "truth"}

    def given():
        pictures = [fresh(each).picture.key for each in (plan, handout)]
        return fresh(clue).report.text, fresh(clue).scene, pictures, fresh(scene).read_aloud

    before = given()
    after(table, rewrite_briefing, mission)
    after(table, set_value, mission, "place", "The Hotel Sacher, Vienna")
    assert given() == before


def test_a_scene_whose_hold_must_give_way_becomes_wholly_the_gms(table, mission):
    site = part(mission, "scene/site")
    do(table.gm, set_value, site, "notes", "Mine.")
    obstacles = set(site.obstacles.values_list("text", "archived"))
    after(table, choose_style, "thriller", [], mission)
    assert (fresh(site).read_aloud, fresh(site).notes) == (site.read_aloud, "Mine.")
    assert set(site.obstacles.values_list("text", "archived")) == obstacles
    assert (part(mission, "scene/site") != site, changes(mission)) == (True, [])


def test_an_edit_made_while_the_worker_writes_is_not_written_over(table, mission):
    do(table.gm, rewrite_briefing, mission)
    apply, (stage, scene) = jobs.write_for(Job.objects.latest("pk")), errand(mission)
    before = facts(mission)
    do(table.gm, set_value, scene, "notes", "Mine.")
    do(table.campaign, apply)
    assert (fresh(scene).notes, facts(mission)[stage]) == ("Mine.", before[stage])


def test_whoever_the_gms_words_name_is_held(table, mission):
    before, was = facts(mission), stored(mission)
    words = f"{was.people['contact'].surname} hates {was.text_of('organisation').lower()}."
    do(table.gm, add_scene, mission, f"Outside {was.facts.place.site}", notes=words)
    assert held(mission) >= {"contact", "organisation", "place"}
    now = facts(after(table, rewrite_briefing, mission))
    assert (now["organisation"], now["place"]) == (before["organisation"], before["place"])
    assert stored(mission).people["contact"].full == was.people["contact"].full


def test_the_cast_takes_additions_and_edits_line_by_line(table, mission):
    runner = stored(mission).people["runner"].full
    do(table.gm, add_to_cast, mission, "Zuzu: runs the bar")
    assert held(mission) == set()
    mine = fresh(mission).cast.replace(f"[[{runner}]],", f"[[{runner}]], my own,")
    do(table.gm, set_value, mission, "cast", mine)
    cast = after(table, reroll_fact, mission, "contact").cast
    assert stored(mission).people["contact"].full in cast
    assert (cast.count(f"[[{runner}]]"), "my own" in cast, "Zuzu" in cast) == (1, True, True)
    cast = after(table, hand_back, mission, "cast").cast
    assert (cast.count(f"[[{runner}]]"), "my own" in cast, "Zuzu" in cast) == (1, False, True)


def test_typing_where_moves_the_mission_at_once_and_one_undo_moves_it_back(table, mission):
    before, base = contents(mission), mission.place
    for typed in ("Ulan", "Ulan Bator"):  # a box saves at each pause
        after(table, edit_text, fresh(mission), "place", typed, base)
        base = typed
    assert (fresh(mission).place, "Ulan Bator" in fresh(mission).tape) == ("Ulan Bator", True)
    assert "Ulan Bator" in after(table, rewrite_briefing, mission).tape
    do(table.gm, undo, table.last_entry)

    jobs_so_far = Job.objects.count()
    do(table.gm, undo, Entry.objects.get(event="value.edited"))
    assert (contents(mission), Job.objects.count()) == (before, jobs_so_far)


def test_a_typed_deadline_is_obeyed_and_handed_back(table, mission):
    before = facts(mission)
    assert "next whitsun" in after(table, set_value, mission, "deadline", "next whitsun").tape
    assert facts(mission) == before | {"deadline": "next whitsun"}
    after(table, hand_back, mission, "deadline")
    assert "next whitsun" not in all_words(mission).lower()


def test_a_typed_risk_sizes_the_fight_even_when_it_is_set_back(table, mission):
    def fight_at(risk):
        situation = {"kind": mission.kind, "terrain": mission.terrain, "phase": "primary"}
        after(table, set_up, mission, risk=risk, enemy="", fortifications="", **situation)
        assert fresh(mission).risk == facts(mission)["risk"] == risk
        return part(mission, "fight").present

    first, usual = part(mission, "fight").present, mission.risk
    assert fight_at(10) != first == fight_at(usual)


def test_a_scenes_typed_place_is_where_its_clues_point(table, mission):
    _, scene = errand(mission)
    typed = "The Golden Goose %%bugged%%"
    post(table.gm, "scene_place", mission.key, scene.key, value=typed, base=scene.place)
    work()
    texts = [each.report.text for each in Clue.standing(mission).filter(leads_to=scene)]
    assert len(texts) == 2
    assert all("Golden Goose" in each and "bugged" not in each for each in texts)


def test_the_main_sites_typed_place_is_the_missions_site(table, mission):
    city = stored(mission).facts.place.city
    after(table, set_value, part(mission, "scene/site"), "place", "[[Castle Perilous]]")
    assert "Castle Perilous" in fresh(mission).tape
    assert stored(mission).facts.place.city == city


def test_a_touched_up_tape_and_objective_do_not_move_the_mission(table, mission):
    before = facts(mission)
    for field in ("tape", "objective"):
        do(table.gm, set_value, mission, field, f"{getattr(mission, field)} Rescue nobody in Oslo.")
    assert facts(after(table, reroll_fact, mission, "title")) | {"title": ""} == before | {
        "title": ""
    }


def test_a_blank_mission_is_written_round_the_gms_words_and_scenes(table):
    mission = do(table.gm, prepare_mission, "Mine")
    own = do(table.gm, add_scene, mission, "The bar", notes="Zuzu is in.")
    typed = {"place": "Vienna", "objective": "Find the mole.", "deadline": "Easter"}
    for field, words in typed.items():
        do(table.gm, set_value, mission, field, words)
    assert not Job.objects.exists()
    mission = after(table, rewrite_briefing, mission)
    assert {field: getattr(mission, field) for field in typed} == typed
    assert (mission.title, stored(mission).text_of("mission_type")) == ("Mine", "Mole hunt")
    assert "Vienna" in mission.tape
    assert "Easter" in mission.tape
    first = Scene.standing(mission).first()
    assert (first, first.notes, first.position) == (own, own.notes, own.position)


def test_a_person_takes_the_gms_name_pronoun_want_and_manner_and_is_locked(table, mission):
    old, before = stored(mission).people["runner"], contents(mission)
    told = {"name": "Élodie Quist-Жуков", "he": "she", "want": "A quiet life", "manner": "Hums"}
    assert post(table.gm, "retell_person", mission.key, "runner", **told)["Answer"] == "done"
    work()
    (line,) = (each for each in fresh(mission).cast.split("\n") if "[[Élodie Quist-Жуков]]" in each)
    assert "**Wants:** A quiet life. **Manner:** Hums." in line
    assert old.full not in all_words(mission)
    assert (fresh(mission).locked, stored(mission).people["runner"].he) == ({"runner": True}, "she")
    do(table.gm, undo, Entry.objects.get(event="person.retold"))
    assert (contents(mission), fresh(mission).locked) == (before, {})


def test_the_person_whom_it_is_about_can_be_renamed_too(table):
    mission = do(table.gm, prepare_mission)
    do(table.gm, set_value, mission, "objective", "Rescue the prisoner.")
    after(table, rewrite_briefing, mission)
    post(table.gm, "retell_person", mission.key, "subject", name="Odile", he="she")
    work()
    assert "Odile" in after(table, rewrite_briefing, mission).tape


def test_a_name_that_would_not_do_is_refused_beside_its_box(table):
    mission = written(table, scenes=False)
    taken = stored(mission).people["contact"].full.upper()
    for name, why in {"A]] <b>": "cannot have", taken: "another part", "...": "a name"}.items():
        answer = post(table.gm, "retell_person", mission.key, "villain", name=name, he="he")
        assert (answer.status_code, why in answer.text) == (422, True)
    assert "no longer has" in post(table.gm, "retell_person", mission.key, "nobody").text
