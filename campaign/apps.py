from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.archives.shapes import describe_records
        from campaign.live.regions import refetch_everything, watch
        from campaign.log.cards import card_regions
        from campaign.models import Entry, GameSession, HouseRules, Picture, Scene, Seat
        from campaign.models.records import register
        from campaign.seats.regions import seat_regions

        register(Entry, GameSession, HouseRules, Picture, Scene)
        describe_records()
        watch(refetch_everything, GameSession, HouseRules)
        watch(card_regions, Entry)
        watch(seat_regions, Seat)
