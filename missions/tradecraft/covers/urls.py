from django.urls import path

from missions.tradecraft.covers import views

urlpatterns = [
    path("", views.covers, name="covers"),
    path("new/", views.add_cover, name="add_cover"),
    path("<key:cover>/back/", views.add_prop, name="add_prop"),
    path("<key:cover>/tie/", views.connect, name="connect_cover"),
    path("<key:cover>/exposure/", views.step_exposure, name="step_exposure"),
    path("<key:cover>/test/", views.try_cover, name="try_cover"),
]
