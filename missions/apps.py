from importlib import import_module

from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from campaign.jobs import queue
        from campaign.log.undo import undoing
        from campaign.log.write import closing
        from campaign.models.records import register
        from campaign.texts import links
        from missions.archives import describe_records
        from missions.briefings.jobs import BRIEFING, write_for
        from missions.covers.trials import follow_rolls
        from missions.dossiers.links import address_of
        from missions.dossiers.operations import refuse_namesakes
        from missions.fights.operations import keep_order, tidy_after_undo
        from missions.forecasts.jobs import FORECAST, play_fights
        from missions.models import (
            BriefingStyle,
            Connection,
            Copy,
            Countermove,
            Cover,
            Dossier,
            Force,
            Heat,
            Mission,
            Order,
            Plan,
            Prop,
            Report,
            Tie,
            Trial,
        )
        from missions.planner.forces import ready_the_fight

        register(BriefingStyle, Mission, Plan, Force, Dossier, Tie, Report, Copy, Order)
        register(Cover, Prop, Connection, Trial, Heat, Countermove)
        describe_records()
        links.register(address_of)

        for module in (
            "regions",
            "fights.tracker",
            "forecasts.panel",
            "intelligence.arrivals",
            "intelligence.regions",
        ):
            import_module(f"missions.{module}")

        closing.connect(follow_rolls)
        closing.connect(keep_order)
        closing.connect(ready_the_fight)
        undoing.connect(refuse_namesakes)
        undoing.connect(tidy_after_undo)

        queue.register(BRIEFING, write_for)
        queue.register(FORECAST, play_fights)
