from django.urls import path

from missions.files.dossiers import edits, views
from missions.models import Dossier, Tie

urlpatterns = [
    path("", views.dossiers, name="dossiers"),
    path("new/", edits.new, name="new_dossier"),
    path("names/", views.names, name="dossier_names"),
    path("<key:dossier>/", views.dossier, name="dossier"),
    path("<key:dossier>/picture/", edits.picture, name="dossier_picture"),
    path("<key:dossier>/sheet/", edits.sheet, name="dossier_sheet"),
    path("<key:dossier>/tie/", edits.add_tie, name="add_tie"),
    path("<key:key>/reveal/", edits.reveal, {"model": Dossier}, name="reveal_dossier"),
    path("ties/<key:key>/", edits.reveal, {"model": Tie}, name="reveal_tie"),
]
