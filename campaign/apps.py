from importlib import import_module

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.backends.signals import connection_created
from django.db.models.signals import post_delete, pre_migrate


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.log.withdrawals import follow_withdrawals
        from campaign.log.write import closing
        from campaign.models import Grant, SignIn
        from campaign.people.accounts.sign_ins import record_sign_in
        from campaign.reading.sign_outs import end_streams_of
        from campaign.storage.archives.shapes import describe_records
        from campaign.storage.backups.automatic import before_migrating
        from campaign.storage.database import turn_off_jit

        describe_records()
        import_module("campaign.log.regions")
        closing.connect(follow_withdrawals)
        pre_migrate.connect(before_migrating, sender=self)
        connection_created.connect(turn_off_jit)
        user_logged_in.connect(record_sign_in)
        post_delete.connect(end_streams_of, sender=Grant)
        post_delete.connect(end_streams_of, sender=SignIn)
