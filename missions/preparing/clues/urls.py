from django.urls import path

from missions.preparing.clues import views

urlpatterns = [
    path("missions/<key:mission>/clues/", views.all_clues, name="all_clues"),
    path("missions/<key:mission>/clues/new/", views.add_clue, name="add_clue"),
    path("missions/<key:mission>/conclusions/new/", views.add_conclusion, name="add_conclusion"),
    path("clues/<key:clue>/", views.edit_clue, name="edit_clue"),
    path("clues/<key:clue>/give/", views.give_clue, name="give_clue"),
    path("clues/<key:clue>/take-back/", views.take_back, name="take_back_clue"),
    path("conclusions/<key:conclusion>/", views.edit_conclusion, name="edit_conclusion"),
    path("conclusions/<key:conclusion>/scene/", views.make_scene, name="conclusion_to_scene"),
]
