from django.urls import path

from missions.access import button
from missions.preparing.planner import clock, forces, plans, views

urlpatterns = [
    path("situation/", views.situation, name="plan_situation"),
    path("terrain/", views.terrain, name="roll_terrain"),
    path("forces/size/", views.size, name="size_force"),
    path("forces/<key:force>/send/", views.send_in, name="send_in"),
    path("clock/", views.advance, name="advance_clock"),
    path("hide/", views.hide, name="hide_team"),
    path("chase/", views.chase, name="chase_team"),
    path("leave/", views.leave, name="leave_position"),
    path("count/", button(plans.count_again), name="count_again"),
    path("forces/add/", button(forces.add_force), name="add_force"),
    path("alarm/raise/", button(clock.raise_alarm), name="raise_alarm"),
    path("alarm/end/", button(clock.end_alarm), name="end_alarm"),
    path("break-cover/", button(clock.break_cover), name="break_cover"),
]
