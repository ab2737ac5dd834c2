import django.db.models.deletion
from django.db import migrations, models

import campaign.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cover",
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
                ("legend", models.TextField(blank=True)),
                ("adjustment", models.IntegerField(default=0)),
                ("reckoned", models.BigIntegerField(null=True)),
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
                        related_name="+",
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
            name="Dossier",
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
                (
                    "sort",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("organisation", "Organisation"),
                            ("place", "Place"),
                            ("thing", "Thing"),
                        ],
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("text", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True)),
                ("picture", models.CharField(blank=True, max_length=12)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.seat",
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
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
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
            name="Countermove",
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
                (
                    "move",
                    models.CharField(
                        choices=[
                            ("watch", "is being watched"),
                            ("turn", "has been turned"),
                            ("raid", "has been raided"),
                        ],
                        max_length=10,
                    ),
                ),
                ("threshold", models.PositiveIntegerField()),
                ("lapsed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="missions.dossier",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="missions.dossier",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Connection",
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
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("vouches", "Will vouch for it"),
                            ("contact", "Contact"),
                            ("safe_house", "Safe house"),
                            ("met", "Has met it"),
                        ],
                        max_length=20,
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
                    "cover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="missions.cover",
                    ),
                ),
                (
                    "dossier",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="missions.dossier",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("against", models.CharField(max_length=12)),
                ("sides", models.JSONField(default=dict)),
                ("house", models.JSONField(default=dict)),
                ("tally", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Heat",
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
                    "organisation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="missions.dossier",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mission",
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
                ("title", models.CharField(blank=True, max_length=120)),
                ("place", models.CharField(blank=True, max_length=120)),
                ("deadline", models.CharField(blank=True, max_length=120)),
                ("drop", models.CharField(blank=True, max_length=120)),
                ("tape", models.TextField(blank=True)),
                ("objective", models.TextField(blank=True)),
                ("setback", models.TextField(blank=True)),
                ("setback_sprung", models.BooleanField(default=False)),
                ("truth", models.TextField(blank=True)),
                ("obstacles", models.TextField(blank=True)),
                ("facts", models.JSONField(default=dict)),
                ("locked", models.JSONField(default=dict)),
                ("leader", models.CharField(blank=True, max_length=12)),
                ("team", models.TextField(blank=True)),
                ("kind", models.CharField(blank=True, max_length=40)),
                ("risk", models.PositiveIntegerField(default=3)),
                ("terrain", models.CharField(blank=True, max_length=120)),
                ("ended", models.BigIntegerField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("success", "Success"),
                            ("partial", "Partly done"),
                            ("failure", "Failure"),
                        ],
                        max_length=10,
                    ),
                ),
                ("villain_escaped", models.BooleanField(default=False)),
                ("recap", models.TextField(blank=True)),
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
            },
        ),
        migrations.CreateModel(
            name="Force",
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
                ("title", models.CharField(max_length=120)),
                ("troops", models.JSONField(default=dict)),
                ("wanted", models.PositiveIntegerField(null=True)),
                ("hour", models.PositiveIntegerField(null=True)),
                ("sent", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "mission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forces",
                        to="missions.mission",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Order",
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
                (
                    "sort",
                    models.CharField(
                        choices=[("order", "Order"), ("loyalty", "Loyalty"), ("reply", "Reply")],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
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
            name="Plan",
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
                ("phase", models.CharField(default="primary", max_length=20)),
                ("team", models.JSONField(default=dict)),
                ("enemy", models.CharField(blank=True, max_length=120)),
                ("fortifications", models.TextField(blank=True)),
                ("clock", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "mission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plan",
                        to="missions.mission",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Prop",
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
                ("quality", models.PositiveIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "cover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="missions.cover",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Report",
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
                ("title", models.CharField(max_length=120)),
                ("text", models.TextField(blank=True)),
                ("source", models.CharField(blank=True, max_length=120)),
                (
                    "grade",
                    models.CharField(
                        choices=[
                            ("A", "A: reliable"),
                            ("B", "B: usually reliable"),
                            ("C", "C: fairly reliable"),
                            ("D", "D: doubtful"),
                            ("E", "E: unreliable"),
                            ("F", "F: untested"),
                        ],
                        default="C",
                        max_length=1,
                    ),
                ),
                ("picture", models.CharField(blank=True, max_length=12)),
                ("false", models.BooleanField(default=False)),
                ("exposed", models.BooleanField(default=False)),
                (
                    "about",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="missions.dossier",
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
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Copy",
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
                ("cleared", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "giver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.seat",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.seat",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="missions.report",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "copies",
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tie",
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
                ("label", models.CharField(max_length=120)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.seat",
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
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ties_out",
                        to="missions.dossier",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ties_in",
                        to="missions.dossier",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Trial",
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
                ("step", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "cover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="missions.cover",
                    ),
                ),
                (
                    "roll",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BriefingStyle",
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
                ("tone", models.CharField(max_length=40)),
                ("struck", models.JSONField(default=list)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="briefingstyle_key")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="cover",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="cover_key"),
        ),
        migrations.AddConstraint(
            model_name="dossier",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="dossier_key"),
        ),
        migrations.AddConstraint(
            model_name="countermove",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="countermove_key"),
        ),
        migrations.AddConstraint(
            model_name="connection",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="connection_key"),
        ),
        migrations.AddConstraint(
            model_name="forecast",
            constraint=models.UniqueConstraint(
                fields=("campaign", "against"), name="one_forecast_a_force"
            ),
        ),
        migrations.AddConstraint(
            model_name="heat",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="heat_key"),
        ),
        migrations.AddConstraint(
            model_name="mission",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="mission_key"),
        ),
        migrations.AddConstraint(
            model_name="force",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="force_key"),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="order_key"),
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="plan_key"),
        ),
        migrations.AddConstraint(
            model_name="prop",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="prop_key"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="report_key"),
        ),
        migrations.AddConstraint(
            model_name="copy",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="copy_key"),
        ),
        migrations.AddConstraint(
            model_name="tie",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="tie_key"),
        ),
        migrations.AddConstraint(
            model_name="trial",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="trial_key"),
        ),
    ]
