import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.keys
import campaign.models.house
import campaign.models.log


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="WrongPassword",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("folded", models.TextField(db_index=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=120, unique=True, verbose_name="name")),
                ("folded", models.TextField(editable=False, unique=True)),
                ("owns_server", models.BooleanField(default=False)),
                ("invited", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("owns_server", True)),
                        fields=("owns_server",),
                        name="one_owner",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(default=campaign.keys.new_key, max_length=12, unique=True),
                ),
                ("name", models.CharField(max_length=120)),
                ("game_key", models.CharField(max_length=40)),
                ("demo", models.BooleanField(default=False)),
                ("stamp", models.BigIntegerField(default=0)),
                ("editions", models.JSONField(default=dict)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="campaigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GameSession",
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
                ("number", models.PositiveIntegerField()),
                ("began", models.BigIntegerField()),
                ("ended", models.BigIntegerField(null=True)),
                ("present", models.TextField(blank=True)),
                ("note", models.TextField(blank=True)),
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
            name="HouseRules",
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
                ("tables", models.JSONField(default=campaign.models.house.no_tables)),
                ("secret_tables", models.JSONField(default=campaign.models.house.no_tables)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="house",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "house rules",
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("name", models.CharField(max_length=40)),
                ("subject", models.CharField(max_length=12)),
                ("inputs", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("done", "Done"), ("failed", "Failed")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("leased_until", models.BigIntegerField(default=0)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("refusal", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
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
                ("webp", models.BinaryField()),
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
            name="Scene",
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
                ("mission", models.CharField(blank=True, max_length=12)),
                ("phase", models.CharField(default="no_mission", max_length=20)),
                ("fight", models.CharField(blank=True, max_length=120)),
                ("round", models.PositiveIntegerField(null=True)),
                ("tokens", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scene",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.gamesession",
                    ),
                ),
            ],
            options={
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=campaign.keys.new_key, max_length=12)),
                ("name", models.CharField(max_length=120)),
                ("is_gm", models.BooleanField(default=False)),
                ("real_dice", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("stamp", models.BigIntegerField()),
                ("location", models.TextField(blank=True)),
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
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=campaign.keys.new_token, max_length=26, unique=True),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("join", "Join"),
                            ("take_seat", "Seat"),
                            ("become_owner", "Owner"),
                            ("become_host", "Host"),
                            ("recover", "Recover"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reusable", models.BooleanField(default=False)),
                ("expires", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="campaign.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(max_length=64)),
                ("expires", models.DateTimeField()),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grants",
                        to="campaign.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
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
                            ("edit", "Edit"),
                            ("roll", "Roll"),
                            ("undo", "Undo"),
                            ("redo", "Redo"),
                            ("notice", "Notice"),
                        ],
                        default="edit",
                        max_length=10,
                    ),
                ),
                ("subject", models.TextField(blank=True)),
                ("headline", models.TextField()),
                ("reason", models.TextField(blank=True)),
                ("working", models.JSONField(default=campaign.models.log.empty_working)),
                ("verdict", models.CharField(blank=True, max_length=120)),
                ("ruling", models.CharField(blank=True, max_length=120)),
                ("result_audience", models.TextField(default="table")),
                ("keepers", models.TextField(default="gm")),
                ("actor", models.CharField(blank=True, max_length=12)),
                ("involves", models.TextField(blank=True)),
                ("cause", models.CharField(blank=True, max_length=12)),
                ("quiet", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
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
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.seat",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["stamp"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verb",
                    models.CharField(
                        choices=[
                            ("add", "Add"),
                            ("set", "Set"),
                            ("create", "Create"),
                            ("archive", "Archive"),
                        ],
                        max_length=10,
                    ),
                ),
                ("record_type", models.CharField(max_length=40)),
                ("record_key", models.CharField(max_length=12)),
                ("path", models.TextField()),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("text", models.TextField(blank=True)),
                ("audience", models.TextField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaign.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [models.Index(fields=["record_key", "path"], name="change_history")],
            },
        ),
        migrations.CreateModel(
            name="FoldedText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("record_type", models.CharField(max_length=40)),
                ("record_key", models.CharField(max_length=12)),
                ("field", models.CharField(blank=True, max_length=40)),
                ("audience", models.TextField(default="table")),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "record_type", "record_key", "field", "audience"),
                        name="folded_once",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="gamesession_key"),
        ),
        migrations.AddConstraint(
            model_name="houserules",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="houserules_key"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("state", "waiting")), fields=["leased_until"], name="jobs_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="picture_key"),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="scene_key"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="seat_key"),
        ),
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(fields=["seat", "stamp"], name="receipt_rate"),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("seat", "key"), name="applied_once"),
        ),
        migrations.AddConstraint(
            model_name="grant",
            constraint=models.UniqueConstraint(fields=("browser", "seat"), name="one_grant"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "stamp"], name="entry_order"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["cause"], name="entry_cause"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="entry_key"),
        ),
    ]
