"""A table that has something for every route to act on."""

from contextlib import contextmanager

from django.db import transaction

from campaign.calendar.operations import start_session
from campaign.dice.rolls import PlainRoll
from campaign.evenings.operations import set_evening
from campaign.house.operations import set_table
from campaign.models import Job
from campaign.reading.audiences import TABLE
from campaign.texts.pictures.operations import set_portrait
from characters.actions import operations
from characters.gear.operations import add_condition, add_item
from characters.models import OpenQuestion
from characters.rolls.operations import save_roll
from missions.afterwards.downtime.operations import ask
from missions.afterwards.threads.operations import add_thread, close_thread
from missions.demo.notes import preview_notes
from missions.demo.stage import act, do, plan_force
from missions.files.dossiers.operations import open_dossier, tie
from missions.files.handouts.operations import add_pictures
from missions.files.handouts.pins import place_pin
from missions.files.reports.operations import file_report
from missions.models import Chat, Downtime, Post, Report, SheetReview
from missions.preparing.briefings import operations as briefings
from missions.preparing.clues.operations import type_clue
from missions.preparing.obstacles.operations import add_obstacle
from missions.preparing.scenes.operations import add_scene
from missions.preparing.shelf.operations import prepare_mission
from missions.running import operations as missions
from missions.running.chases.operations import start_chase
from missions.running.clocks.operations import add_clock
from missions.running.fights.operations import start_fight
from missions.tradecraft.covers.operations import add_cover
from rules.dice.notation import read
from tests.support.pictures import prepared
from tests.support.table import FAR_AHEAD, lay_table


def furnish():
    """A table with one of everything, and the keys of those things by name."""
    table = lay_table()
    gm, jo, vera = table.gm, table.jo, table.vera
    mission = do(gm, missions.start_mission, generate=False)
    type(mission).objects.update(objective="Get the plans.")
    do(gm, briefings.reveal_briefing)
    do(gm, set_table, "cool", True)
    session = do(gm, start_session, [jo.key])
    do(gm, start_fight, [vera.key, table.guard.key])
    do(jo, add_condition, vera, "Handcuffed")
    do(gm, operations.roll_for_team, {"subject": "Stealth"}, secret=False)
    do(
        gm,
        lambda write: set_portrait(
            write.entry("picture.changed", vera, "sits", audience=TABLE), vera, prepared()[0].webp
        ),
    )
    owing = [do(gm, open_dossier, "person", name, audience="table") for name in ("Ilse", "Karl")]
    rusk = do(jo, open_dossier, "person", "Major Rusk", "> [!secret]\n> He drinks.", audience=TABLE)
    (plan,) = do(jo, add_pictures, rusk, prepared())
    clue = do(gm, type_clue, mission, None, "A torn ticket -> Ilse is the mole")
    scene = do(gm, add_scene, mission, "The gate", place="The annex", people="Ilse")
    answered = do(jo, add_thread, "Who paid Karl?")
    do(jo, close_thread, answered, "Ilse did.")
    # Stopped, because real servers are given this table too, and must never call Discord.
    Chat.objects.create(campaign=table.campaign, stopped=True)
    type(table.campaign).objects.filter(pk=table.campaign.pk).update(has_chat=True)
    things = {
        "post": Post.objects.create(campaign=table.campaign, topic="test", state="unsure", stamp=1),
        "curfew": do(gm, add_clock, "Curfew", 6, mission, shown=True),
        "evening": do(gm, set_evening, FAR_AHEAD),
        "chase": do(gm, start_chase),
        "open thread": do(jo, add_thread, "Who tipped off Rusk?"),
        "closed thread": answered,
        "request": do(jo, ask, vera, Downtime(sort="lie_low", activity="Lie low", audience=TABLE)),
        "review": SheetReview.objects.create(campaign=table.campaign, session=session),
        "scene": scene,
        "obstacle": do(gm, add_obstacle, scene, "A sentry", "Stealth, hard: slip past"),
        "finale": do(gm, add_scene, mission, "The crossing"),
        "clue": clue,
        "conclusion": clue.conclusion,
        "plan": plan,
        "pin": do(jo, place_pin, plan, 5, 5, "The gate", audience=TABLE),
        "debt": do(jo, tie, owing[0], "owes", owing[1], "table"),
        "jo": jo,
        "vault": preview_notes(gm, {"Ilse.md": "A clerk."}),
        "session": session,
        "rusk": rusk,
        "vera": vera,
        "guard": table.guard,
        "cover": do(jo, add_cover, vera, "Sister Agathe"),
        "enemy": do(gm, open_dossier, "organisation", "The Ninth", audience="table"),
        "operation": mission,
        "prepared": do(gm, prepare_mission, "Paper Curtain"),
        "intercept": do(gm, file_report, Report(title="A call", text="At ||six||."), jo.key),
        "force": plan_force(gm, "Guard", "The gate"),
        "pool": vera.resources.get(name="deceit"),
        "gun": do(jo, add_item, vera, "Glock 17"),
        "saved": do(jo, save_roll, vera, PlainRoll(read("2d6+1"), 8), "Pick a lock"),
        "cuffs": vera.conditions.get(),
        "question": OpenQuestion.objects.get(actor=vera),
        "job": Job.objects.create(campaign=table.campaign, subject=mission.key, state="done"),
        "roll": act(jo, vera, "roll", "1 1 1", subject="Sincerity", way="skill"),
    }
    keys = {name: thing.key for name, thing in things.items()}
    (keys["passage"],) = rusk.passages_of("text")
    return table, keys | {"the home page": table.campaign.get_absolute_url()}


@contextmanager
def taken_back():
    """Not `atomic`, inside which the write path refuses to run."""
    savepoint = transaction.savepoint()
    yield
    transaction.savepoint_rollback(savepoint)
