from django.urls import path

from missions.preparing.cast import views

urlpatterns = [
    path("", views.cast, name="cast"),
    path("add/", views.add, name="add_to_cast"),
    path("file/", views.file, name="file_member"),
    path("invent/", views.invent, name="invent_member"),
]
