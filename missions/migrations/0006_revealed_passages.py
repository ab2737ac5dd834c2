from typing import Any

from django.db import migrations, models

from campaign.storage.upgrades.clearances import move_clearances


def move(apps: Any, schema_editor: Any) -> None:
    reports, copies, changes = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("missions.Report", "missions.Copy", "campaign.Change")
    )
    # A campaign at a time: one that was imported twice has the same keys twice.
    for campaign in set(copies.values_list("campaign", flat=True)):
        rows = list(reports.filter(campaign=campaign).values("id", "key"))
        held = copies.filter(campaign=campaign).values(
            "key", "archived", "cleared", "report__key", "reader__key"
        )
        held = [
            each | {"report": each["report__key"], "reader": each["reader__key"]} for each in held
        ]
        logged = changes.filter(campaign=campaign, record_type="report_copy").order_by(
            "stamp", "pk"
        )

        for old, new in move_clearances(rows, held, logged.values()):
            made = (changes.model(**each | {"id": None}) for each in new if each is not old)
            changes.bulk_create(made)
        logged.filter(path="cleared").delete()
        for row in rows:
            reports.filter(pk=row["id"]).update(cleared=row["cleared"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0012_revealed_passages"), ("missions", "0005_messages")]

    operations = [
        *(
            migrations.AddField(model, "cleared", models.JSONField(default=dict))
            for model in ("cover", "dossier", "mission", "report")
        ),
        migrations.RunPython(move),
        migrations.RemoveField("copy", "cleared"),
    ]
