from django.urls import path

from missions.files.dossiers import views
from missions.models import Dossier, Tie

urlpatterns = [
    path("", views.dossiers, name="dossiers"),
    path("new/", views.new, name="new_dossier"),
    path("names/", views.names, name="dossier_names"),
    path("<key:dossier>/", views.dossier, name="dossier"),
    path("<key:dossier>/tie/", views.add_tie, name="add_tie"),
    path("<key:key>/reveal/", views.reveal, {"model": Dossier}, name="reveal_dossier"),
    path("ties/<key:key>/", views.reveal, {"model": Tie}, name="reveal_tie"),
]
