"""Missions that the writer has put on the shelf, and what tests look at in them."""

from campaign.jobs.queue import run_job
from campaign.models import Campaign, Job
from missions.demo.stage import do
from missions.models import Clue, Force, Mission, Obstacle, Pin, Scene
from missions.models.attachments import Attachment
from missions.preparing.briefings.stored import Stored
from missions.preparing.drafts.claims import Claims
from missions.preparing.shelf.operations import prepare_mission


def seeded(table):
    """The campaign's key is the first seed."""
    Campaign.objects.filter(pk=table.campaign.pk).update(key="0" * len(table.campaign.key))
    for seat in (table.gm, table.jo, table.tom):
        seat.campaign.refresh_from_db()
    table.campaign.refresh_from_db()
    return table


def work():
    for job in Job.objects.filter(state="waiting"):
        run_job(job.pk)
    assert list(Job.objects.exclude(state="done").values_list("refusal")) == []


def fresh(record):
    return type(record).objects.get(pk=record.pk)


def written(table, **options):
    mission = do(table.gm, prepare_mission, generate=True, **options)
    work()
    return fresh(mission)


def after(table, operation, *args, **kwargs):
    """The newest mission, once the GM has done this and the worker has caught up."""
    do(table.gm, operation, *args, **kwargs)
    work()
    return Mission.objects.latest("stamp")


def stored(mission):
    return Stored.of(fresh(mission))


def facts(mission):
    return stored(mission).values


def part(mission, name):
    return Claims(fresh(mission)).records[name]


def contents(mission):
    """All that stands in it, without keys."""
    mission = fresh(mission)
    here = {"scene__mission": mission, "archived": False, "scene__archived": False}
    pictures = Attachment.objects.filter(archived=False)
    pins = Pin.objects.filter(archived=False, attachment__scene__mission=mission)
    links = ("report__text", "scene__name", "leads_to__name", "conclusion__name")
    return {
        "texts": {name: getattr(mission, name) for name in (*Mission.searched, "risk", "terrain")},
        "scenes": list(Scene.standing(mission).values_list(*Scene.searched)),
        "obstacles": set(
            Obstacle.objects.filter(**here).values_list("scene__name", "text", "ways")
        ),
        "clues": set(Clue.standing(mission).values_list(*links)),
        "conclusions": list(mission.conclusions.filter(archived=False).values_list("name")),
        "clocks": list(mission.clocks.filter(archived=False).values_list("name", "note")),
        "fights": [(each.title, each.present) for each in Force.standing(mission)],
        "plans": list(pictures.filter(**here).values_list("caption", "picture__digest")),
        "handouts": list(
            pictures.filter(report__clue__mission=mission).values_list("caption", "picture__digest")
        ),
        "pins": set(pins.values_list("x", "y", "label")),
    }


def all_words(mission):
    return repr(contents(mission))
