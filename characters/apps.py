from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.live.regions import watch
        from campaign.log.undo import entry_undone
        from campaign.models import Entry, Seat
        from campaign.models.records import register
        from characters.actions.operations import cancel_what_follows
        from characters.actions.questions import question_regions
        from characters.models import Character, Condition, Item, OpenQuestion, Resource, Wound
        from characters.sheets import regions

        register(Character, Resource, Wound, Item, Condition)
        watch(regions.character_regions, Character, Resource, Wound, Item, Condition)
        watch(regions.last_roll_regions, Entry)
        watch(regions.seat_regions, Seat)
        watch(question_regions, OpenQuestion)
        entry_undone.connect(cancel_what_follows)
