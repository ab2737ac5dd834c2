from django.db import migrations, models

import campaign.keys


class Migration(migrations.Migration):
    dependencies = [("campaign", "0012_revealed_passages"), ("missions", "0006_revealed_passages")]

    operations = [
        migrations.CreateModel(
            name="TextLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("holder", models.CharField(max_length=12)),
                ("field", models.CharField(blank=True, max_length=40)),
                ("target", models.TextField()),
                ("stem", models.TextField()),
                ("present", models.BooleanField(default=True)),
                ("hidden", models.BooleanField(default=False)),
                ("written_in", models.CharField(blank=True, max_length=12)),
                ("leads_to", models.TextField(blank=True)),
                ("tied_by", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        "campaign.campaign", models.CASCADE, related_name="+", db_index=False
                    ),
                ),
                (
                    "writer",
                    models.ForeignKey(
                        "campaign.seat", models.SET_NULL, null=True, related_name="+"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "holder"], name="text_link_holder"),
                    models.Index(fields=["campaign", "stem"], name="text_link_stem"),
                ]
            },
        )
    ]
