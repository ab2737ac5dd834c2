from django.urls import path

from missions.dossiers import views

urlpatterns = [
    path("", views.dossiers, name="dossiers"),
    path("names/", views.names, name="dossier_names"),
    path("<key:dossier>/", views.dossier, name="dossier"),
]
