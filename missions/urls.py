from django.urls import include, path

from missions import previously, views
from missions.briefings import operations as briefings
from missions.briefings import views as desk
from missions.debriefs import views as debriefs
from missions.fights import views as fights
from missions.forecasts import views as forecasts

urlpatterns = [
    path("", previously.home, name="home"),
    path("gm/", views.gm_screen, name="gm_screen"),
    path("mission/", views.mission, name="mission"),
    path("mission/start/", views.start, name="start_mission"),
    path("mission/phase/", views.move_to, name="move_to"),
    *(
        path(f"mission/{address}/", views.button, {"operation": operation}, name=operation.__name__)
        for address, operation in {
            "rewrite": briefings.rewrite_briefing,
            "reveal": briefings.reveal_briefing,
            "reveal/leader": briefings.reveal_to_leader,
            "setback": briefings.spring_setback,
        }.items()
    ),
    path("mission/plan/", include("missions.planner.urls")),
    path("covers/", include("missions.covers.urls")),
    path("heat/", include("missions.heat.urls")),
    path("dossiers/", include("missions.dossiers.urls")),
    path("mission/reroll/", desk.reroll, name="reroll_fact"),
    path("mission/lock/", desk.lock, {"locked": True}, name="lock_fact"),
    path("mission/unlock/", desk.lock, {"locked": False}, name="unlock_fact"),
    path("mission/hand-back/", desk.hand_back, name="hand_back"),
    path("mission/style/", desk.style, name="choose_style"),
    path("mission/team/", desk.team, name="choose_team"),
    path("mission/end/", debriefs.debrief, name="debrief"),
    path("fight/start/", fights.start, name="start_fight"),
    path("fight/end/", fights.end, name="end_fight"),
    path("fight/round/", fights.next_round, name="next_round"),
    path("fight/<key:character>/", fights.fighter, name="fighter"),
    path("fight/<key:character>/done/", fights.end_turn, name="end_turn"),
    path("reports/", include("missions.intelligence.urls")),
    path("orders/", include("missions.orders.urls")),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("turn/", fights.pass_turn, name="pass_turn"),
    path("missions/<key:mission>/", views.past_mission, name="past_mission"),
]
