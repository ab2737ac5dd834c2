from django.urls import path

from missions.files.messages import views

urlpatterns = [
    path("", views.messages, name="messages"),
    path("<key:player>/", views.line, name="line"),
    path("<key:player>/read/", views.mark_read, name="read_messages"),
]
