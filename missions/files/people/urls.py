from django.urls import path

from missions.files.people import views

urlpatterns = [
    path("new/", views.someone_new, name="someone_new"),
    path("<key:dossier>/sheet/", views.choose_sheet, name="dossier_sheet"),
    path("<key:character>/file/", views.file_opponent, name="file_opponent"),
]
