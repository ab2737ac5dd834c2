from django.urls import path

from missions.preparing.documents import views

urlpatterns = [
    path("missions/import/", views.upload, name="import_mission"),
    path("missions/<key:mission>/download/", views.download, name="download_mission"),
    path("missions/<key:mission>/booklet/", views.booklet, name="booklet"),
    path("dossiers/<key:key>/mission/", views.from_dossier, name="mission_from_dossier"),
]
