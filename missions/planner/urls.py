from django.urls import path

from missions.planner import clock, forces, plans, views
from missions.views import button

urlpatterns = [
    path("", views.planner, name="planner"),
    path("situation/", views.situation, name="plan_situation"),
    path("terrain/", views.terrain, name="roll_terrain"),
    path("troop/", views.troop, name="troop_value"),
    path("forces/size/", views.size, name="size_force"),
    path("forces/<key:force>/send/", views.send_in, name="send_in"),
    path("clock/", views.advance, name="advance_clock"),
    path("hide/", views.hide, name="hide_team"),
    path("chase/", views.chase, name="chase_team"),
    path("leave/", views.leave, name="leave_position"),
    *(
        path(f"{address}/", button, {"operation": operation}, name=operation.__name__)
        for address, operation in {
            "count": plans.count_again,
            "forces/add": forces.add_force,
            "alarm/raise": clock.raise_alarm,
            "alarm/end": clock.end_alarm,
            "break-cover": clock.break_cover,
        }.items()
    ),
]
