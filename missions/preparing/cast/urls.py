from django.urls import path

from missions.preparing.cast import views

urlpatterns = [
    path("", views.cast, name="cast"),
]
