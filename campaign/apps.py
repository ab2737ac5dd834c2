from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.archives.shapes import describe_records
        from campaign.backups.automatic import before_migrating
        from campaign.live.regions import refetching, watch
        from campaign.log.cards import card_regions
        from campaign.models import Entry, GameSession, HouseRules, Picture, Record, Scene, Seat
        from campaign.models.records import register
        from campaign.seats.regions import seat_regions
        from campaign.values.regions import text_regions

        register(Entry, GameSession, HouseRules, Picture, Scene)
        describe_records()
        watch(refetching("everything"), GameSession, HouseRules)
        watch(card_regions, Entry)
        watch(seat_regions, Seat)
        watch(text_regions, Record)
        pre_migrate.connect(before_migrating, sender=self)
