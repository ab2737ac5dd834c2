from collections import defaultdict
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign.storage.upgrades.replays import CEILINGS, upgrade_log

BATCH = 500


def upgrade_logs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    campaigns, changes, entries = (
        apps.get_model("campaign", name).objects.using(schema_editor.connection.alias)
        for name in ("Campaign", "Change", "Entry")
    )
    own = entries.filter(pk=models.OuterRef("entry")).order_by()
    changes.update(campaign=own.values("campaign"), stamp=own.values("stamp"))
    entries.update(tap=models.F("stamp"))
    for campaign in campaigns.values_list("pk", flat=True):
        records = {
            name: apps.get_model("characters", name)
            .objects.using(changes.db)
            .filter(campaign=campaign)
            .values()
            for name in CEILINGS
        }
        upgrade_campaign(campaign, entries, changes, records)
    # Postgres will not alter a table whose new foreign keys have still to be checked.
    schema_editor.connection.check_constraints([changes.model._meta.db_table])


def upgrade_campaign(campaign: int, entries: Any, changes: Any, records: Any) -> None:
    rows = entries.filter(campaign=campaign)
    log = {
        row["id"]: row | {"changes": [], "old_cause": row["cause"]}
        for row in rows.values("id", "key", "stamp", "sort", "verdict", "cause", "undone")
    }
    for row in changes.filter(entry__campaign=campaign).order_by("pk").values():
        log[row["entry_id"]]["changes"].append(row)
    added = upgrade_log(list(log.values()), records)

    alike = defaultdict(list)
    for row in log.values():
        if row["cause"] != row["old_cause"]:
            entries.filter(pk=row["id"]).update(cause=row["cause"])
        for change in row["changes"]:
            if change["meant"]:
                alike[tuple(change["meant"].items())].append(change["id"])
    for meant, ids in alike.items():
        for start in range(0, len(ids), BATCH):
            changes.filter(pk__in=ids[start : start + BATCH]).update(meant=dict(meant))
    for row in added:
        corrections = row.pop("changes")
        entry = entries.create(campaign_id=campaign, **row)
        for change in corrections:
            changes.create(**change | {"id": None, "entry_id": entry.pk})


def campaign_field(**options: Any) -> Any:
    return models.ForeignKey(
        db_index=False,
        on_delete=django.db.models.deletion.CASCADE,
        related_name="+",
        to="campaign.campaign",
        **options,
    )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_receipts_keep_answers"), ("characters", "0001_initial")]

    operations = [
        migrations.RemoveIndex("change", "change_history"),
        migrations.RemoveIndex("entry", "entry_cause"),
        migrations.AddField("change", "campaign", campaign_field(null=True)),
        migrations.AddField("change", "stamp", models.BigIntegerField(null=True)),
        migrations.AddField("change", "meant", models.JSONField(null=True)),
        migrations.AddField("change", "idle", models.BooleanField(default=False)),
        migrations.AddField("entry", "tap", models.BigIntegerField(default=0)),
        migrations.RunPython(upgrade_logs),
        migrations.AlterField("change", "campaign", campaign_field()),
        migrations.AlterField("change", "stamp", models.BigIntegerField()),
        migrations.AddIndex(
            "change", models.Index(fields=["campaign", "record_key", "stamp"], name="change_order")
        ),
        migrations.AddIndex(
            "entry", models.Index(fields=["campaign", "cause"], name="entry_followers")
        ),
        migrations.AddIndex("entry", models.Index(fields=["campaign", "tap"], name="entry_tap")),
    ]
