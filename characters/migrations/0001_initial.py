import django.db.models.deletion
from django.db import migrations, models

import campaign.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("stamp", models.BigIntegerField(default=0)),
                ("audience", models.TextField(default="table")),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                ("role", models.CharField(blank=True, max_length=120)),
                ("picture", models.CharField(blank=True, max_length=12)),
                ("agent", models.BooleanField()),
                ("status", models.CharField(default="active", max_length=20)),
                ("half_made", models.BooleanField(default=False)),
                ("numbers_shown", models.BooleanField(default=False)),
                ("ratings", models.JSONField(default=dict)),
                ("notes", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True)),
                ("group", models.CharField(blank=True, max_length=120)),
                (
                    "turn",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "not in the fight"),
                            ("waiting", "still to come"),
                            ("up", "under way"),
                            ("done", "over"),
                        ],
                        max_length=10,
                    ),
                ),
                ("initiative", models.IntegerField(null=True)),
                ("place", models.FloatField(default=0)),
                ("edition", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaign.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("stamp", models.BigIntegerField(default=0)),
                ("audience", models.TextField(default="table")),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                ("label", models.TextField()),
                ("value", models.IntegerField(null=True)),
                ("target", models.CharField(blank=True, max_length=12)),
                ("until", models.CharField(blank=True, max_length=20)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("stamp", models.BigIntegerField(default=0)),
                ("audience", models.TextField(default="table")),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                ("description", models.TextField(blank=True)),
                ("gm_note", models.TextField(blank=True)),
                ("weapon", models.JSONField(null=True)),
                ("traits", models.JSONField(null=True)),
                ("ammo", models.PositiveIntegerField(null=True)),
                ("capacity", models.PositiveIntegerField(null=True)),
                ("armour", models.PositiveIntegerField(default=0)),
                ("quality", models.PositiveIntegerField(null=True)),
                ("worn", models.BooleanField(null=True)),
                ("gadget", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="OpenQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("audience", models.TextField()),
                ("result_audience", models.TextField()),
                ("frozen", models.JSONField()),
                ("subject", models.TextField()),
                ("headline", models.TextField()),
                ("lines", models.JSONField(default=list)),
                ("question", models.JSONField(null=True)),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "cause",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.entry",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "starter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Resource",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("stamp", models.BigIntegerField(default=0)),
                ("audience", models.TextField(default="table")),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=40)),
                ("value", models.PositiveIntegerField()),
                ("maximum", models.PositiveIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Wound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("stamp", models.BigIntegerField(default=0)),
                ("audience", models.TextField(default="table")),
                ("archived", models.BooleanField(default=False)),
                ("location", models.CharField(max_length=40)),
                ("level", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="character_key"),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="condition_key"),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)),
                fields=("character", "name"),
                name="one_condition_of_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="item_key"),
        ),
        migrations.AddConstraint(
            model_name="resource",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="resource_key"),
        ),
        migrations.AddConstraint(
            model_name="resource",
            constraint=models.UniqueConstraint(
                fields=("character", "name"), name="one_pool_of_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="wound",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="wound_key"),
        ),
        migrations.AddConstraint(
            model_name="wound",
            constraint=models.UniqueConstraint(
                fields=("character", "location"), name="one_wound_a_location"
            ),
        ),
    ]
