from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0009_entries_name_their_events")]

    operations = [
        migrations.AddField("stateofplay", "sheets_closed", models.BooleanField(default=False)),
    ]
