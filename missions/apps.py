from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from campaign.jobs import queue
        from campaign.live.regions import refetching, watch
        from campaign.log.undo import undoing
        from campaign.log.write import closing
        from campaign.models import Entry, Job, Scene
        from campaign.models.records import register
        from characters.models import Character, Condition, Item, Resource, Wound
        from missions.archives import describe_records
        from missions.briefings.jobs import BRIEFING, write_for
        from missions.covers.trials import follow_rolls
        from missions.dossiers.operations import refuse_namesakes
        from missions.dossiers.regions import dossier_regions
        from missions.fights.operations import keep_order, tidy_after_undo
        from missions.fights.tracker import fight_regions
        from missions.forecasts.jobs import FORECAST, play_fights
        from missions.forecasts.panel import forecast_regions, outdate
        from missions.home import home_regions
        from missions.intelligence.arrivals import arrival_regions
        from missions.models import (
            BriefingStyle,
            Connection,
            Copy,
            Countermove,
            Cover,
            Dossier,
            Force,
            Forecast,
            Heat,
            Mission,
            Order,
            Plan,
            Prop,
            Report,
            Tie,
            Trial,
        )
        from missions.planner.board import planner_regions
        from missions.planner.forces import ready_the_fight
        from missions.regions import mission_regions

        register(BriefingStyle, Mission, Plan, Force, Dossier, Tie, Report, Copy, Order)
        register(Cover, Prop, Connection, Trial, Heat, Countermove)
        describe_records()

        watch(mission_regions, BriefingStyle, Mission, Scene, Job)
        watch(fight_regions, Character, Scene)
        watch(home_regions, Mission, Scene, Character, Condition, Resource, Wound)
        watch(planner_regions, Plan, Force, Mission, Scene, Entry)
        watch(forecast_regions, Forecast, Job)
        watch(outdate, Mission, Force, Character, Resource, Wound, Item, Condition)
        watch(dossier_regions, Dossier, Tie)
        watch(refetching("files"), Report, Copy, Cover, Prop, Connection, Trial, Heat, Countermove)
        watch(refetching("orders"), Order)
        watch(arrival_regions, Entry)

        closing.connect(follow_rolls)
        closing.connect(keep_order)
        closing.connect(ready_the_fight)
        undoing.connect(refuse_namesakes)
        undoing.connect(tidy_after_undo)

        queue.register(BRIEFING, write_for)
        queue.register(FORECAST, play_fights)
