from django.urls import path

from missions.running.scenes import views

urlpatterns = [
    path("<key:scene>/go/", views.go_to_scene, name="go_to_scene"),
    path("<key:scene>/done/", views.finish_scene, name="finish_scene"),
]
