from django.urls import URLPattern, URLResolver, include, path

from missions import home, views
from missions.briefings import views as briefings
from missions.debriefs import views as debriefs
from missions.dossiers import edits as dossiers
from missions.forecasts import views as forecasts
from missions.planner import views as planner

of_a_mission: list[URLPattern | URLResolver] = [
    path("", views.past_mission, name="past_mission"),
    path("phase/", views.move_to, name="move_to"),
    path("end/", debriefs.debrief, name="debrief"),
    path("keep/", dossiers.keep, name="keep_briefing"),
    path("briefing/", include("missions.briefings.urls")),
    path("plan/", include("missions.planner.urls")),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("gm/", views.gm_screen, name="gm_screen"),
    path("mission/", views.mission, name="mission"),
    path("mission/start/", views.start, name="start_mission"),
    path("mission/style/", briefings.style, name="choose_style"),
    path("mission/plan/", planner.planner, name="planner"),
    path("mission/plan/troop/", planner.troop, name="troop_value"),
    path("missions/<key:mission>/", include(of_a_mission)),
    path("fight/", include("missions.fights.urls")),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("dossiers/", include("missions.dossiers.urls")),
    path("reports/", include("missions.intelligence.urls")),
    path("orders/", include("missions.orders.urls")),
    path("covers/", include("missions.covers.urls")),
    path("heat/", include("missions.heat.urls")),
]
