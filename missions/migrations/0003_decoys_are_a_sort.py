from typing import Any

from django.db import migrations, models

from campaign.storage.upgrades.archive_1 import DECOY


def mark_decoys(apps: Any, schema_editor: Any) -> None:
    orders = apps.get_model("missions", "Order").objects.using(schema_editor.connection.alias)
    orders.filter(sort="order", text=DECOY).update(sort="decoy")


class Migration(migrations.Migration):
    dependencies = [("missions", "0002_secret_by_default")]

    operations = [
        migrations.AlterField(
            model_name="order",
            name="sort",
            field=models.CharField(
                choices=[
                    ("order", "Order"),
                    ("loyalty", "Loyalty"),
                    ("reply", "Reply"),
                    ("decoy", "Order"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(mark_decoys, migrations.RunPython.noop),
    ]
