from django.urls import path

from missions.running.chases import views

urlpatterns = [
    path("new/", views.start, name="start_chase"),
    path("<key:chase>/roll/", views.roll, name="roll_in_chase"),
    path("<key:chase>/ask/<key:character>/", views.ask, name="ask_in_chase"),
    path("<key:chase>/gap/", views.move, name="move_gap"),
    path("<key:chase>/change/", views.change, name="change_chase"),
    path("<key:chase>/end/", views.end, name="end_chase"),
]
