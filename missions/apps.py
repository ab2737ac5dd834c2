from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from campaign.jobs import queue
        from campaign.live.regions import watch
        from campaign.log.write import closing
        from campaign.models import Entry, Job, Scene
        from campaign.models.records import register
        from characters.models import Character, Condition, Item, Resource, Wound
        from missions.archives import describe_records
        from missions.briefings import jobs
        from missions.covers.regions import cover_regions
        from missions.covers.trials import follow_rolls
        from missions.dossiers.regions import dossier_regions
        from missions.fights.operations import keep_order
        from missions.fights.tracker import fight_regions
        from missions.forecasts.jobs import FORECAST, play_fights
        from missions.forecasts.panel import forecast_regions, outdate
        from missions.intelligence.arrivals import arrival_regions
        from missions.intelligence.readings import report_regions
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
        from missions.orders.lines import order_regions
        from missions.planner.board import planner_regions
        from missions.planner.forces import ready_the_fight
        from missions.previously import home_regions
        from missions.regions import mission_regions

        register(BriefingStyle, Mission, Plan, Force, Dossier, Tie)
        register(Report, Copy, Order)
        describe_records()
        watch(report_regions, Report, Copy)
        watch(order_regions, Order)
        watch(arrival_regions, Entry)
        watch(mission_regions, BriefingStyle, Mission, Scene, Job)
        watch(fight_regions, Character, Scene)
        watch(home_regions, Mission, Scene, Character, Condition, Resource, Wound)
        watch(forecast_regions, Forecast, Job)
        watch(outdate, Mission, Force, Character, Resource, Wound, Item, Condition)
        queue.register(FORECAST, play_fights)
        watch(planner_regions, Plan, Force, Mission, Scene, Entry)
        register(Cover, Prop, Connection, Trial, Heat, Countermove)
        watch(cover_regions, Cover, Prop, Connection, Trial, Heat, Countermove)
        closing.connect(follow_rolls)
        watch(dossier_regions, Dossier, Tie)
        closing.connect(keep_order)
        closing.connect(ready_the_fight)
        queue.register(jobs.BRIEFING, jobs.write_for)
