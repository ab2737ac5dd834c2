from typing import Any

from django.db import migrations

from missions.files.dossiers.upgrade import tie_old_links


def tie(apps: Any, schema_editor: Any) -> None:
    campaigns, *tables = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in (
            "campaign.Campaign",
            "missions.Dossier",
            "campaign.Change",
            "missions.TextLink",
        )
    )
    for campaign in campaigns.values_list("pk", flat=True):
        tie_old_links(*(each.filter(campaign=campaign) for each in tables))


class Migration(migrations.Migration):
    # On its own, since Postgres builds no index while checks on new rows are pending.
    dependencies = [("missions", "0007_text_links")]

    operations = [migrations.RunPython(tie, migrations.RunPython.noop)]
