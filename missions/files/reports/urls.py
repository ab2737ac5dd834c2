from django.urls import path

from missions.files.reports import views

urlpatterns = [
    path("", views.reports, name="reports"),
    path("new/", views.file_report, name="file_report"),
    path("on/<key:dossier>/", views.file_report, name="report_on"),
    path("from/<key:entry>/", views.file_report, name="file_insight"),
    path("<key:report>/", views.report, name="report"),
    path("<key:report>/amend/", views.amend, name="amend_report"),
    path("<key:report>/pass/", views.pass_on, name="pass_report"),
    path("<key:report>/black-out/", views.black_out, name="black_out"),
    path("<key:report>/expose/", views.expose, name="expose_report"),
]
