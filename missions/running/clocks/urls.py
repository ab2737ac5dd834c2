from django.urls import path

from missions.running.clocks import views

urlpatterns = [
    path("clocks/new/", views.add, name="add_campaign_clock"),
    path("missions/<key:mission>/clocks/new/", views.add, name="add_clock"),
    path("clocks/<key:clock>/", views.amend, name="amend_clock"),
    path("clocks/<key:clock>/tick/", views.tick, name="tick_clock"),
]
