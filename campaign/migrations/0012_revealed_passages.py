from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0011_slips")]

    operations = [migrations.AddField("gamesession", "cleared", models.JSONField(default=dict))]
