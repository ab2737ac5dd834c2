from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from django.core.paginator import Page
from django.db.models import Model, QuerySet

from campaign.audiences import TABLE
from missions.demo.stage import brief, do
from missions.dossiers.operations import open_dossier, tie
from missions.intelligence.operations import file_report
from missions.models import Report
from missions.orders.operations import send_order
from tests.support.visits import get, under_way


def models_in(value):
    if isinstance(value, Model | QuerySet | Page):
        return [type(value).__name__]
    if is_dataclass(value):
        value = [getattr(value, each.name) for each in fields(value)]
    elif isinstance(value, Mapping):
        value = list(value.values())
    return [n for each in value for n in models_in(each)] if isinstance(value, list | tuple) else []


def test_the_pages_of_files_and_briefings_are_made_from_plain_data(table):
    gm, jo = table.gm, table.jo
    rusk = do(gm, open_dossier, "person", "Rusk", audience=TABLE)
    do(gm, tie, rusk, "pays", do(jo, open_dossier, "person", "Pavel", "Fears [[Rusk]]."), TABLE)
    report = do(gm, file_report, Report(title="The train", about=rusk), TABLE)
    do(gm, send_order, jo, "Buy milk.")
    brief(gm, {"objective": "Get the plans."})
    routes = [("dossiers",), ("reports",), ("orders",), ("mission",)]
    routes += [("dossier", rusk.key), ("report", report.key), ("past_mission", under_way(gm))]

    for route in routes:
        context = get(jo, *route).context[0].flatten()
        own = {name: context[name] for name in context.keys() - {"campaign", "seat", "user"}}
        assert (route, models_in(own)) == (route, [])
