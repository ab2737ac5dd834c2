from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_existing_sign_ins")]

    operations = [
        migrations.RenameField("campaign", "editions", "versions"),
        migrations.AddField("campaign", "clock", models.BigIntegerField(null=True)),
        migrations.AddField("receipt", "answer", models.CharField(blank=True, max_length=10)),
    ]
