"""A mission as a file: downloading it, importing one, and its booklet."""

from django.http import HttpRequest, HttpResponse

from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from missions.models import Mission


@gm_only
def download(request: HttpRequest, seat: Seat, mission: str) -> HttpResponse:
    return HttpResponse(f"# {find(Mission, seat, mission).name}\n", "text/markdown")


booklet = download


@gm_only
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    return HttpResponse(status=204)
