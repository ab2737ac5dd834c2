"""A job is a row first and a Celery message second, so a lost or doubled message does no harm."""

import logging
from collections.abc import Callable

from django.db.models import F
from kombu.exceptions import OperationalError

from campaign.audiences import GM
from campaign.keys import SECOND, now
from campaign.log.write import Write, writing
from campaign.models import Job, Record
from campaign.site.celery import app

logger = logging.getLogger(__name__)

LEASE = 15 * SECOND
MOST_ATTEMPTS = 3  # a job that keeps killing its worker must not be tried for ever

# Does the slow part without the lock, and returns the quick part, which writes the result.
Work = Callable[[Job], Callable[[Write], None]]
_work: dict[str, Work] = {}


def register(name: str, work: Work) -> None:
    _work[name] = work


def enqueue(write: Write, name: str, subject: Record, **inputs: object) -> Job:
    job = write.campaign.jobs.create(name=name, subject=subject.key, inputs=inputs)
    _announce(write, job)
    return job


def retry(write: Write, job: Job) -> None:
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if failed.update(state=Job.State.WAITING, leased_until=0, attempts=0):
        _announce(write, job)


def send_due() -> None:
    """Queue again whatever is unclaimed or past its lease."""
    for job in Job.objects.filter(state=Job.State.WAITING, leased_until__lt=now()):
        _send(job)


@app.task(name="backchannel.run_job")
def run_job(job_id: int) -> None:
    lease = now() + LEASE
    free = Job.objects.filter(pk=job_id, state=Job.State.WAITING, leased_until__lt=now())
    if not free.update(leased_until=lease, attempts=F("attempts") + 1):
        return
    job = Job.objects.select_related("campaign").get(pk=job_id)
    if job.attempts <= MOST_ATTEMPTS:
        try:
            _finish(job, lease, Job.State.DONE, _work[job.name](job))
        except Exception:
            logger.exception("The %s job failed", job.name)
        else:
            return
    _finish(job, lease, Job.State.FAILED, lambda write: None)


def _finish(job: Job, lease: int, state: str, apply: Callable[[Write], None]) -> None:
    with writing(job.campaign) as write:
        # If the lease ran out and another worker took over, the result is that one's to write.
        ours = Job.objects.filter(pk=job.pk, state=Job.State.WAITING, leased_until=lease)
        if ours.update(state=state):
            apply(write)
            write.touch(job, GM)


def _announce(write: Write, job: Job) -> None:
    write.touch(job, GM)
    write.afterwards.append(lambda: _send(job))


def _send(job: Job) -> None:
    try:
        run_job.delay(job.pk)
    except OperationalError as error:
        logger.warning("The %s job will wait for the broker: %s", job.name, error)
