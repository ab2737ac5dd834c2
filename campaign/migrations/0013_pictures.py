from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0012_revealed_passages"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="picture",
            options={"base_manager_name": "objects", "ordering": ["stamp"]},
        ),
        migrations.AddField(
            model_name="picture",
            name="digest",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="picture",
            name="height",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="picture",
            name="medium",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="picture",
            name="page",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="picture",
            name="small",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="picture",
            name="width",
            field=models.PositiveIntegerField(default=1),
        ),
    ]
