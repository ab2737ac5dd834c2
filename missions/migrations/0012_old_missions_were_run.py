from typing import Any

from django.db import migrations
from django.db.models import F


def mark_as_run(apps: Any, schema_editor: Any) -> None:
    """Before the shelf, a mission was run as it was made."""
    missions = apps.get_model("missions.Mission").objects.using(schema_editor.connection.alias)
    missions.filter(started=None).update(started=F("stamp"))


class Migration(migrations.Migration):
    dependencies = [("missions", "0011_missions_on_a_shelf")]

    operations = [migrations.RunPython(mark_as_run, migrations.RunPython.noop)]
