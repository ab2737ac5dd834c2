from django.urls import path

from missions.files.vaults import views

urlpatterns = [
    path("import/", views.upload, name="import_notes"),
    path("imports/<key:key>/", views.notes_import, name="notes_import"),
    path("imports/<key:key>/go/", views.go_ahead, name="file_notes"),
    path("imports/<key:key>/discard/", views.discard, name="discard_notes"),
    path("export/", views.download, name="export_notes"),
]
