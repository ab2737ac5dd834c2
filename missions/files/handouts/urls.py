from django.urls import path

from missions.files.handouts import views
from missions.models import Dossier, Mission, Report, Scene

urlpatterns = [
    path("", views.handouts, name="handouts"),
    path("on/dossier/<key:key>/", views.add, {"model": Dossier}, name="dossier_picture"),
    path("on/report/<key:key>/", views.add, {"model": Report}, name="report_picture"),
    path("on/scene/<key:key>/", views.add, {"model": Scene}, name="scene_picture"),
    path("on/mission/<key:key>/", views.add, {"model": Mission}, name="mission_picture"),
    path("pins/<key:key>/", views.amend_pin, name="amend_pin"),
    path("pins/<key:key>/move/", views.move_pin, name="move_pin"),
    path("pins/<key:key>/reveal/", views.reveal_pin, name="reveal_pin"),
    path("<key:key>/", views.handout, name="handout"),
    path("<key:key>/amend/", views.amend, name="amend_picture"),
    path("<key:key>/remove/", views.remove, name="remove_picture"),
    path("<key:key>/show/", views.show, name="show_picture"),
    path("<key:key>/take-back/", views.take_back, name="take_back_picture"),
    path("<key:key>/pin/", views.place_pin, name="place_pin"),
    path("<key:key>/<slug:size>/", views.image, name="handout_image"),
]
