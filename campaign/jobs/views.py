from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.jobs import queue
from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.web.submissions import submit


@require_POST
@gm_only
def retry(request: HttpRequest, seat: Seat, job: str) -> HttpResponse:
    failed = get_object_or_404(seat.campaign.jobs, key=job)
    return submit(request, seat, lambda write: queue.retry(write, failed))
