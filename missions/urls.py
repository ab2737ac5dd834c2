from django.urls import path

from missions import operations, views

urlpatterns = [
    path("", views.home, name="home"),
    path("gm/", views.gm_screen, name="gm_screen"),
    path("mission/", views.mission, name="mission"),
    path("mission/start/", views.start, name="start_mission"),
    path("mission/phase/", views.move_to, name="move_to"),
    *(
        path(f"mission/{address}/", views.button, {"operation": operation}, name=operation.__name__)
        for address, operation in {
            "rewrite": operations.rewrite_briefing,
            "reveal": operations.reveal_briefing,
            "setback": operations.spring_setback,
            "end": operations.end_mission,
        }.items()
    ),
    path("missions/<key:mission>/", views.past_mission, name="past_mission"),
]
