import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def rename_in_the_log(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    changes = apps.get_model("campaign", "Change").objects.using(schema_editor.connection.alias)
    changes.filter(record_type="scene").update(record_type="state_of_play")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_secret_by_default")]

    operations = [
        migrations.RemoveConstraint("scene", "scene_key"),
        migrations.RenameModel("Scene", "StateOfPlay"),
        migrations.AddConstraint(
            "stateofplay",
            models.UniqueConstraint(fields=("campaign", "key"), name="stateofplay_key"),
        ),
        migrations.AlterField(
            "stateofplay",
            "campaign",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="state",
                to="campaign.campaign",
            ),
        ),
        migrations.RunPython(rename_in_the_log),
    ]
