from typing import Any

from django.db import migrations, models

from campaign.storage.upgrades.archive_1 import MESSAGE_SORTS


def rename_orders(apps: Any, schema_editor: Any) -> None:
    messages, changes, entries, index = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("missions.Message", "campaign.Change", "campaign.Entry", "campaign.FoldedText")
    )
    for old, new in MESSAGE_SORTS.items():
        messages.filter(sort=old).update(sort=new)
    for rows in (changes, index):
        rows.filter(record_type="order").update(record_type="message")
    for pk, working in list(entries.filter(working__opens="orders").values_list("pk", "working")):
        entries.filter(pk=pk).update(working=working | {"opens": "messages"})


class Migration(migrations.Migration):
    dependencies = [("campaign", "0010_closed_sheets"), ("missions", "0004_dossiers_have_folders")]

    operations = [
        migrations.RemoveConstraint("order", "order_key"),
        migrations.RenameModel("Order", "Message"),
        migrations.AddConstraint(
            "message", models.UniqueConstraint(fields=("campaign", "key"), name="message_key")
        ),
        migrations.AlterField(
            "message",
            "sort",
            models.CharField(
                choices=[
                    ("from_gm", "From Gm"),
                    ("to_gm", "To Gm"),
                    ("loyalty", "Loyalty"),
                    ("decoy", "Decoy"),
                ],
                max_length=10,
            ),
        ),
        # Only browsers knew what had been read, so everything old counts as read.
        migrations.AddField("message", "opened", models.BooleanField(default=True)),
        migrations.AlterField("message", "opened", models.BooleanField(default=False)),
        migrations.AddIndex(
            "message",
            models.Index(
                fields=["campaign"],
                condition=models.Q(archived=False, opened=False),
                name="message_unread",
            ),
        ),
        migrations.RunPython(rename_orders),
    ]
