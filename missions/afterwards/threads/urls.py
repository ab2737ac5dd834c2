from django.urls import path

from missions.afterwards.threads import views

urlpatterns = [
    path("", views.threads, name="threads"),
    path("new/", views.add, name="add_thread"),
    path("<key:thread>/", views.thread, name="thread"),
    path("<key:thread>/reopen/", views.reopen, name="reopen_thread"),
    path("<key:thread>/show/", views.show, name="show_thread"),
]
