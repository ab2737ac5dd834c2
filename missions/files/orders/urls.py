from django.urls import path

from missions.files.orders import views

urlpatterns = [
    path("", views.orders, name="orders"),
    path("reply/", views.reply, name="reply_to_gm"),
    path("<key:player>/", views.send_order, name="send_order"),
]
