from django.urls import path

from missions.running.fights import views

urlpatterns = [
    path("start/", views.start, name="start_fight"),
    path("end/", views.end, name="end_fight"),
    path("round/", views.next_round, name="next_round"),
    path("pass/", views.pass_turn, name="pass_turn"),
    path("<key:character>/", views.fighter, name="fighter"),
    path("<key:character>/done/", views.end_turn, name="end_turn"),
]
