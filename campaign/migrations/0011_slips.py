import django.db.models.deletion
from django.db import migrations, models

import campaign.keys


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0010_closed_sheets"),
    ]

    operations = [
        migrations.CreateModel(
            name="Slip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("stamp", models.BigIntegerField(default=0)),
                ("audience", models.TextField(default="gm")),
                ("archived", models.BooleanField(default=False)),
                ("record_type", models.CharField(max_length=40)),
                ("record_key", models.CharField(max_length=12)),
                ("words", models.CharField(max_length=60)),
                ("at_once", models.BooleanField(default=False)),
                ("put_away", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("archived", False), ("put_away", False)),
                        fields=["campaign", "audience", "stamp"],
                        name="slip_waiting",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="slip_key")
                ],
            },
        ),
    ]
