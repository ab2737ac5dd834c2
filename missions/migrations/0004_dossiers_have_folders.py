from django.db import migrations, models

SORTS = ("person", "organisation", "place", "thing", "note")


class Migration(migrations.Migration):
    dependencies = [("missions", "0003_decoys_are_a_sort")]

    operations = [
        migrations.AddField("dossier", "folder", models.CharField(blank=True, max_length=500)),
        migrations.AddField("dossier", "aliases", models.JSONField(default=list)),
        migrations.AddField("dossier", "tags", models.JSONField(default=list)),
        migrations.AlterField(
            "dossier",
            "sort",
            models.CharField(choices=[(each, each.title()) for each in SORTS], max_length=20),
        ),
    ]
