from django.urls import path

from missions.preparing.scenes import views

urlpatterns = [
    path("", views.scenes, name="scenes"),
    path("add/", views.add, name="add_scene"),
    path("<key:scene>/", views.scenes, name="scene"),
]
