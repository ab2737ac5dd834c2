from django.urls import path

from missions.tradecraft.heat import views

urlpatterns = [
    path("", views.heat, name="heat"),
    path("<key:dossier>/step/", views.step, name="step_heat"),
    path("<key:dossier>/countermove/", views.countermove, name="countermove"),
]
