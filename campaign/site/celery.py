from celery import Celery

app = Celery("backchannel", include=["campaign.jobs.queue"])
app.config_from_object("django.conf:settings", namespace="CELERY")
