from typing import Any

from django.db import migrations

from campaign.storage.upgrades.drafts import digest_texts


def keep_digests(apps: Any, schema_editor: Any) -> None:
    """In the log too, as undo writes old facts back."""
    alias = schema_editor.connection.alias
    missions = apps.get_model("missions.Mission").objects.using(alias)
    for pk, facts in missions.values_list("pk", "facts"):
        missions.filter(pk=pk).update(facts=digest_texts(facts))
    changes = apps.get_model("campaign.Change").objects.using(alias)
    drafted = changes.filter(record_type="mission", path="facts")
    for pk, before, after in drafted.values_list("pk", "before", "after"):
        changes.filter(pk=pk).update(before=digest_texts(before), after=digest_texts(after))


class Migration(migrations.Migration):
    dependencies = [("missions", "0012_old_missions_were_run")]

    operations = [migrations.RunPython(keep_digests)]
