import pytest
from django.conf import settings
from django.utils.html import escape
from django.utils.module_loading import import_string

from missions.files.dossiers.projections import known_ties
from missions.models import Cover, Dossier, Heat, Report
from rules.registry import GAMES
from tests.support.visits import get


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_every_demo_shows_dossiers_ties_reports_covers_and_heat(game):
    gm, player, *_ = import_string(settings.DEMO_BUILDERS.format(game=game))().seats.all()
    dossier = Dossier.objects.visible_to(player)[0]
    report = Report.objects.get(text__contains="||")

    assert escape(dossier.name) in get(player, "dossiers").text
    tie = known_ties(player, dossier)[0]
    assert escape(tie.sentence) in get(player, "dossier", dossier.key).text
    assert escape(report.title) in get(player, "reports").text
    passage = report.text.split("||")[1]
    assert passage in get(gm, "report", report.key).text
    assert passage not in get(player, "report", report.key).text
    assert escape(Cover.objects.get().name) in get(player, "covers").text
    heat = get(gm, "heat").text
    assert escape(Heat.objects.get().subject) in heat
    assert "is being watched" in heat  # a countermove, made or on offer
