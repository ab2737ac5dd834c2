from importlib import import_module

from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from campaign.calendar.operations import session_started
        from campaign.jobs import queue
        from campaign.log.undo import undoing
        from campaign.log.write import closing
        from campaign.texts import embeds, links
        from characters.models.characters import renamed
        from characters.sheets.views import opponent_opened
        from characters.time.operations import time_passed
        from missions.afterwards.downtime.reviews import gather_changes
        from missions.archives import describe_records
        from missions.chat.jobs import send_a_message
        from missions.chat.news import tell_the_chat
        from missions.chat.posts import POSTS
        from missions.files.dossiers.linking import tie_links
        from missions.files.dossiers.links import follow
        from missions.files.dossiers.operations import refuse_namesakes
        from missions.files.handouts.embedding import draw_embed
        from missions.files.people.operations import keep_one_name
        from missions.files.people.views import person_page
        from missions.files.vaults.operations import IMPORT_NOTES, work
        from missions.preparing.briefings.jobs import BRIEFING, write_for
        from missions.preparing.clues.giving import warn_of_holders
        from missions.preparing.clues.operations import adopt_leads
        from missions.preparing.drafts.refitting import follow_typing
        from missions.preparing.forecasts.jobs import FORECAST, play_fights
        from missions.preparing.planner.forces import ready_the_fight
        from missions.preparing.shelf.undoing import keep_missions_whole
        from missions.running.chases.legs import follow_chase
        from missions.running.chases.operations import keep_chases_whole
        from missions.running.fights.operations import keep_order, tidy_after_undo
        from missions.tradecraft.covers.trials import follow_rolls
        from missions.tradecraft.heat.cooling import cool_off

        describe_records()
        embeds.register(draw_embed)
        links.register(follow)

        for module in (
            "running.screen.regions",
            "running.screen.panel",
            "preparing.shelf.regions",
            "running.fights.tracker",
            "running.clocks.regions",
            "running.chases.regions",
            "afterwards.downtime.regions",
            "afterwards.threads.regions",
            "preparing.drafts.regions",
            "preparing.forecasts.panel",
            "preparing.obstacles.regions",
            "preparing.planner.regions",
            "preparing.scenes.regions",
            "preparing.clues.regions",
            "files.regions",
            "files.messages.regions",
            "files.handouts.regions",
            "files.reports.regions",
            "files.shelf",
            "chat.regions",
        ):
            import_module(f"missions.{module}")

        closing.connect(adopt_leads)
        closing.connect(follow_rolls)
        closing.connect(follow_chase)
        closing.connect(keep_order)
        closing.connect(ready_the_fight)
        closing.connect(follow_typing)
        closing.connect(tell_the_chat)
        closing.connect(tie_links)  # last, as the others may write texts
        undoing.connect(keep_missions_whole)  # first, as it may add to what is undone
        undoing.connect(refuse_namesakes)
        undoing.connect(warn_of_holders)
        undoing.connect(tidy_after_undo)
        undoing.connect(keep_chases_whole)
        time_passed.connect(cool_off)
        session_started.connect(gather_changes)
        renamed.connect(keep_one_name)
        opponent_opened.connect(person_page)

        queue.register(IMPORT_NOTES, work)
        queue.register(BRIEFING, write_for)
        queue.register(POSTS, send_a_message, aside=True)
        queue.register(FORECAST, play_fights)
