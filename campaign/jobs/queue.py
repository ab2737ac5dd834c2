"""A job is a row first and a Celery message second, so a lost or doubled message does no harm."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet
from kombu.exceptions import OperationalError

from campaign.keys import SECOND, now
from campaign.log.write import Write, writing
from campaign.models import Job
from campaign.site.celery import app
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

LEASE = 15 * SECOND
MOST_ATTEMPTS = 3  # a job that keeps killing its worker must not be tried for ever

Apply = Callable[[Write], None]


@dataclass(frozen=True)
class Unfinished:
    """One chunk of a long job, which then goes to the back of the queue."""

    apply: Apply


# Does the slow part without the lock, and returns the quick part, which writes the result.
Work = Callable[[Job], Apply | Unfinished]
_work: dict[str, Work] = {}


def register(name: str, work: Work) -> None:
    _work[name] = work


def enqueue(write: Write, name: str, subject_key: str, **inputs: object) -> Job:
    job = write.campaign.jobs.create(name=name, subject=subject_key, inputs=inputs)
    _announce(write, job)
    return job


def retry(write: Write, job: Job) -> None:
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if failed.update(state=Job.State.WAITING, leased_until=0, attempts=0, refusal=""):
        _announce(write, job)


def cancel(job: Job) -> None:
    """Within a write. Whatever a worker is doing for it is then thrown away."""
    Job.objects.filter(pk=job.pk).update(state=Job.State.DONE)


def send_due() -> None:
    """Queue again whatever is unclaimed or past its lease."""
    for job in Job.objects.filter(state=Job.State.WAITING, leased_until__lt=now()):
        _send(job)


@app.task(name="backchannel.run_job")
def run_job(job_id: int, handed_on: int = 0) -> None:
    """A chunk hands its lease on to the next, so that only one message can continue a job."""
    lease = now() + LEASE
    free = Q(leased_until=handed_on) if handed_on else Q(leased_until__lt=now())
    claim = Job.objects.filter(free, pk=job_id, state=Job.State.WAITING)
    if not claim.update(leased_until=lease, attempts=F("attempts") + 1):
        return
    job, words = Job.objects.select_related("campaign").get(pk=job_id), ""
    if job.attempts <= MOST_ATTEMPTS:
        try:
            result = _work[job.name](job)
            if isinstance(result, Unfinished):
                _go_on(job, lease, result.apply)
            else:
                _finish(job, lease, result, state=Job.State.DONE)
        except Refusal as refusal:
            words = refusal.message
        except Exception:
            logger.exception("The %s job failed", job.name)
        else:
            return
    _finish(job, lease, lambda write: None, state=Job.State.FAILED, refusal=words)


def _ours(job: Job, lease: int) -> QuerySet[Job]:
    """Checks the lease. If another worker has taken the job over, that worker saves it."""
    return Job.objects.filter(pk=job.pk, state=Job.State.WAITING, leased_until=lease)


def _go_on(job: Job, lease: int, apply: Apply) -> None:
    with writing(job.campaign) as write:
        if _ours(job, lease).update(attempts=0):
            apply(write)
            write.afterwards.append(lambda: _send(job, lease))


def _finish(job: Job, lease: int, apply: Apply, **outcome: str) -> None:
    with writing(job.campaign) as write:
        if _ours(job, lease).update(**outcome):
            apply(write)
            write.touch(job)


def _announce(write: Write, job: Job) -> None:
    write.touch(job)
    write.afterwards.append(lambda: _send(job))


def _send(job: Job, handed_on: int = 0) -> None:
    try:
        run_job.delay(job.pk, handed_on)
    except OperationalError as error:
        logger.warning("The %s job will wait for the broker: %s", job.name, error)
