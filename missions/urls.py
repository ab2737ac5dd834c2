from django.urls import include, path

from missions import home, views
from missions.debriefs import views as debriefs
from missions.forecasts import views as forecasts

urlpatterns = [
    path("", home.home, name="home"),
    path("gm/", views.gm_screen, name="gm_screen"),
    path("mission/", views.mission, name="mission"),
    path("mission/start/", views.start, name="start_mission"),
    path("mission/phase/", views.move_to, name="move_to"),
    path("mission/end/", debriefs.debrief, name="debrief"),
    path("mission/", include("missions.briefings.urls")),
    path("mission/plan/", include("missions.planner.urls")),
    path("missions/<key:mission>/", views.past_mission, name="past_mission"),
    path("fight/", include("missions.fights.urls")),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("dossiers/", include("missions.dossiers.urls")),
    path("reports/", include("missions.intelligence.urls")),
    path("orders/", include("missions.orders.urls")),
    path("covers/", include("missions.covers.urls")),
    path("heat/", include("missions.heat.urls")),
]
