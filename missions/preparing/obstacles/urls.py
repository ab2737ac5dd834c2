from django.urls import path

from missions.preparing.obstacles import views

urlpatterns = [
    path("rolls/", views.guide, name="roll_guide"),
    path("in/<key:scene>/", views.add, name="add_obstacle"),
    path("<key:obstacle>/", views.edit, name="edit_obstacle"),
    path("<key:obstacle>/ways/", views.add_way, name="add_way"),
    path("<key:obstacle>/ask/", views.ask, name="ask_to_try"),
]
