from django.urls import path

from missions.access import button
from missions.preparing.briefings import operations, views

urlpatterns = [
    path("rewrite/", button(operations.rewrite_briefing), name="rewrite_briefing"),
    path("reroll/", views.reroll, name="reroll_fact"),
    path("lock/", views.lock, {"locked": True}, name="lock_fact"),
    path("unlock/", views.lock, {"locked": False}, name="unlock_fact"),
    path("hand-back/", views.hand_back, name="hand_back"),
    path("team/", views.team, name="choose_team"),
    path("reveal/", button(operations.reveal_briefing), name="reveal_briefing"),
    path("reveal/leader/", button(operations.reveal_to_leader), name="reveal_to_leader"),
    path("setback/", button(operations.spring_setback), name="spring_setback"),
]
