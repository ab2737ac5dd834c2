from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from campaign.jobs import queue
        from campaign.live.regions import watch
        from campaign.models import Job, Scene
        from campaign.models.records import register
        from missions.briefings import jobs
        from missions.models import Mission
        from missions.regions import mission_regions

        register(Mission)
        watch(mission_regions, Mission, Scene, Job)
        queue.register(jobs.FILL, jobs.write_for)
        queue.register(jobs.REWRITE, jobs.write_for)
