from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign.log.events import PLAIN
from campaign.storage.upgrades.events import name_events

WRITTEN = ("event", "subjects", "passed_as_rolled", "working")


def name_old_events(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    campaigns, changes, entries, characters = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in (
            "campaign.Campaign",
            "campaign.Change",
            "campaign.Entry",
            "characters.Character",
        )
    )
    for campaign in campaigns.values_list("pk", flat=True):
        rows = entries.filter(campaign=campaign).values()
        log = {row["id"]: row | {"changes": []} for row in rows}
        for change in changes.filter(campaign=campaign).order_by("pk").values():
            log[change["entry_id"]]["changes"].append(change)
        cast = characters.filter(campaign=campaign).order_by("pk").values("key", "name")
        name_events(list(log.values()), cast)
        for pk, row in log.items():
            entries.filter(pk=pk).update(**{name: row[name] for name in WRITTEN})


class Migration(migrations.Migration):
    dependencies = [("campaign", "0008_state_of_play"), ("characters", "0001_initial")]

    operations = [
        migrations.AddField(
            "entry", "event", models.CharField(max_length=60, default=PLAIN), preserve_default=False
        ),
        migrations.AddField("entry", "subjects", models.TextField(blank=True)),
        migrations.AddField("entry", "passed_as_rolled", models.BooleanField(null=True)),
        migrations.AddIndex(
            "entry", models.Index(fields=["campaign", "event", "stamp"], name="entry_event")
        ),
        migrations.RunPython(name_old_events),
    ]
