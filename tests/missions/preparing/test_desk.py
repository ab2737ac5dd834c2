"""What a GM does with the draft of a briefing. `drafts/` has the tests of whole missions."""

from types import SimpleNamespace

import pytest
from django.urls import reverse

from campaign.jobs import queue
from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Job
from missions.afterwards.debriefs.operations import Debrief, end_mission
from missions.demo import rhand
from missions.demo.stage import do
from missions.models import BriefingStyle, Mission
from missions.preparing.briefings import jobs, operations
from missions.preparing.briefings.circumstances import circumstances_of
from missions.preparing.briefings.stored import Stored
from missions.running import operations as missions
from missions.writer.tone import TONES, subjects
from rules.figures import Phase
from rules.refusal import Refusal
from tests.support.drafts import after, seeded
from tests.support.table import client_for, lay_classified_table, now
from tests.support.visits import flowing, get


def facts(mission):
    return Stored.of(mission).values


def read(seat, route="mission"):
    """With white space collapsed, as a browser shows it."""
    return " ".join(client_for(seat).get(reverse(route, args=[seat.campaign.key])).text.split())


@pytest.fixture
def table(table):
    return seeded(table)


@pytest.fixture
def draft(table):
    return after(table, missions.start_mission, scenes=False)


@pytest.mark.parametrize("tone", TONES)
def test_a_fact_can_be_rerolled_and_most_others_stay(table, tone):
    do(table.gm, operations.choose_style, tone, [])
    draft = after(table, missions.start_mission, scenes=False)
    before = facts(draft)
    for name in ("mission_type", "villain", "place", "objective", "obstacles"):
        later = facts(after(table, operations.reroll_fact, draft, name))
        assert later[name] != before[name], name
        assert sum(each in before.items() for each in later.items()) > len(before) / 2, name
        before = later


def test_a_fact_with_no_other_choice_says_so(table, draft):
    before = facts(draft)
    assert facts(after(table, operations.reroll_fact, draft, "history")) == before
    assert "Nothing else fits" in read(table.gm)


def test_a_reroll_spares_a_locked_fact_that_would_have_followed_it(table, draft):
    do(table.gm, operations.lock_fact, draft, "contact")
    later = facts(after(table, operations.reroll_fact, draft, "place"))
    assert later["place"] != facts(draft)["place"]
    assert later["contact"] | {"job": ""} == facts(draft)["contact"] | {"job": ""}


def test_a_lock_holds_until_it_is_lifted(table, draft):
    do(table.gm, operations.lock_fact, draft, "villain")
    with pytest.raises(Refusal, match="is locked"):
        do(table.gm, operations.reroll_fact, draft, "villain")
    second = after(table, operations.rewrite_briefing, draft)
    assert (facts(second)["villain"], second.tape != draft.tape) == (facts(draft)["villain"], True)
    do(table.gm, operations.lock_fact, draft, "villain", False)
    assert (
        facts(after(table, operations.rewrite_briefing, draft))["villain"]
        != facts(draft)["villain"]
    )


def test_a_lock_set_while_the_worker_writes_still_holds(table, draft):
    do(table.gm, operations.rewrite_briefing, draft)
    apply = jobs.write_for(Job.objects.latest("pk"))
    do(table.gm, operations.lock_fact, draft, "villain")
    do(table.campaign, apply)
    assert facts(Mission.objects.get())["villain"] == facts(draft)["villain"]


def test_a_rewritten_passage_stays_until_it_is_handed_back(table, draft):
    do(table.gm, set_value, draft, "tape", "Mine")
    second = after(table, operations.rewrite_briefing, draft)
    assert (second.tape, second.objective != draft.objective) == ("Mine", True)
    assert "Hand back: The Tape" in read(table.gm)

    handed = after(table, operations.hand_back, draft, "tape")
    assert Stored.of(second).people["villain"].full in handed.tape
    assert after(table, operations.rewrite_briefing, draft).tape != handed.tape
    assert after(table, undo, table.last_entry).tape == handed.tape


def test_a_blank_page_stays_blank_until_asked_and_keeps_what_was_typed(table):
    draft = after(table, missions.start_mission, generate=False)
    do(table.gm, set_value, draft, "title", "Mine")
    assert after(table, operations.choose_team, draft, [table.vera.key], table.vera.key).tape == ""
    filled = after(table, operations.rewrite_briefing, draft)
    assert (filled.title, bool(filled.tape)) == ("Mine", True)


def test_a_new_team_keeps_the_facts_and_changes_who_is_greeted(table, draft):
    before = facts(draft)
    draft = after(table, operations.choose_team, draft, [table.miles.key], table.miles.key)
    assert facts(draft) | {"obstacles": ()} == before | {"obstacles": ()}
    assert ("Miles" in draft.tape, "Vera could" in draft.obstacles) == (True, False)
    with pytest.raises(Refusal, match="one of those who go"):
        do(table.gm, operations.choose_team, draft, [table.vera.key], table.miles.key)


def test_the_style_is_the_games_until_chosen_and_can_be_undone(db):
    table, struck = lay_classified_table(), [next(iter(subjects()))]
    do(table.gm, operations.choose_style, "super_spy", struck)
    assert BriefingStyle.of(table.campaign).struck == struck
    assert "tone:" not in read(table.jo, "log")
    do(table.gm, undo, table.last_entry)
    draft = after(table, missions.start_mission, scenes=False)
    assert Stored.of(draft).tone == "thriller"

    do(table.gm, operations.lock_fact, draft, "villain")
    mission = after(table, operations.choose_style, "caper", struck, draft)
    assert (Stored.of(mission).tone, mission.locked) == ("caper", {})
    assert set(circumstances_of(table.campaign, mission).struck) == set(struck)


def test_the_writer_is_told_how_the_last_mission_ended(table, draft):
    do(table.gm, operations.reveal_briefing)
    do(table.gm, end_mission, Debrief(outcome="partial", villain_escaped=True))
    (past,) = circumstances_of(
        table.campaign, after(table, missions.start_mission, scenes=False)
    ).past
    assert (past.facts, past.unfinished, past.villain_escaped) == (facts(draft), True, True)


def test_a_refusal_shows_in_words_and_the_draft_stays(table, draft, monkeypatch):
    def refuse(*arguments):
        raise Refusal("Nothing is left to write about.")

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "compose", refuse)
        assert after(table, operations.rewrite_briefing, draft).tape == draft.tape
    assert "Nothing is left to write about." in read(table.gm)
    after(table, operations.rewrite_briefing, draft)
    assert "Nothing is left to write about." not in read(table.gm)


def test_a_job_that_is_refused_outright_shows_its_words_to_the_gm(table, draft, monkeypatch):
    def refuse(*arguments):
        raise Refusal("The team cannot be read.")

    monkeypatch.setattr(jobs, "circumstances_of", refuse)
    do(table.gm, operations.rewrite_briefing, draft)
    queue.run_job(Job.objects.latest("pk").pk)
    assert "The team cannot be read." in read(table.gm)
    assert "The team cannot be read." not in read(table.jo)


def test_a_rhand_campaign_gets_a_frontier_briefing_that_its_planner_takes_up(db):
    gm = rhand.build().seats.get(is_gm=True)
    do(gm, end_mission, Debrief(outcome="success"))
    mission = after(SimpleNamespace(gm=gm), missions.start_mission, scenes=False)
    assert Stored.of(mission).tone == "frontier"
    assert any(name in mission.obstacles for name in ("Wren", "Bram", "Isaude"))
    assert mission.terrain in [row.name for row in gm.campaign.game.house.terrains]
    assert f"Risk {mission.risk} " in flowing(get(gm, "opposition", mission.key))


def test_the_planner_takes_an_unknown_mission_type_for_any_other(table, draft):
    Mission.objects.update(kind="heist")
    assert f"Risk {draft.risk} · Team worth" in flowing(get(table.gm, "opposition", draft.key))


def test_the_leader_alone_is_told_and_then_the_table_but_never_the_secrets(table, draft, pushed):
    after(table, operations.choose_team, draft, [table.vera.key, table.miles.key], table.miles.key)
    for field in ("title", "objective"):
        do(table.gm, set_value, draft, field, "Kingfisher")
    for field in ("truth", "obstacles", "setback"):
        do(table.gm, set_value, draft, field, "NIGHTJAR")

    def sent(operation, *args):
        do(table.gm, operation, *args)
        return [
            pushed(seat) + "".join(read(seat, r) for r in ("mission", "log", "home"))
            for seat in (table.tom, table.jo)
        ]

    for step in ((operations.reveal_to_leader,), (missions.move_to, Phase.PREP_TIME)):
        leader, other = sent(*step)
        assert "Kingfisher" in leader
        assert "Kingfisher" not in other
        assert "revealed to Miles" not in other
    leader, other = sent(operations.reveal_briefing)
    assert "Kingfisher" in other
    assert "NIGHTJAR" not in leader + other


def test_a_special_action_squad_has_no_prep_time(table, draft):
    Mission.objects.update(kind="special_action_squad")
    assert ("Prep Time" in read(table.gm), "Prep Time" in read(table.jo)) == (False, True)
    with pytest.raises(Refusal, match="no Prep Time"):
        do(table.gm, missions.move_to, Phase.PREP_TIME)


def test_strengths_put_skills_before_higher_attributes(table):
    strengths = table.campaign.game.strengths(now(table.miles))
    assert set(strengths[-5:]) == {"AGL", "STR", "PER", "INT", "CHA"}
