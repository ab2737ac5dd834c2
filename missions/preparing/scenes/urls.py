from django.urls import path

from missions.preparing.scenes import views

urlpatterns = [
    path("", views.scenes, name="scenes"),
    path("add/", views.add, name="add_scene"),
    path("<key:scene>/", views.scenes, name="scene"),
    path("<key:scene>/move/", views.move, name="move_scene"),
    path("<key:scene>/copy/", views.copy, name="copy_scene"),
    path("<key:scene>/remove/", views.remove, name="remove_scene"),
    path("<key:scene>/place/", views.names, {"field": "place"}, name="scene_place"),
    path("<key:scene>/people/", views.names, {"field": "people"}, name="scene_people"),
]
