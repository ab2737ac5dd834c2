"""Each submission is answered once. However often its key comes again, so does that answer."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.keys import SECOND, new_token, now
from campaign.models import Receipt, Seat
from campaign.web.problems import problem
from campaign.web.submissions import Applied, done

SUBMISSION_KEY = re.compile(r"[\w-]{8,64}", re.ASCII)
TOO_FAST = f"A seat can make {limits.WRITES_A_SECOND} changes a second. Try again."
FAILED = "The server failed on that, so it was not done."
LATE = "That did not get through in time, so it was not done."


def once(request: HttpRequest, seat: Seat, answer: Callable[[], HttpResponse]) -> HttpResponse:
    """Call it under the campaign's lock."""
    key = request.headers.get("Submission-Key") or new_token()
    if not SUBMISSION_KEY.fullmatch(key):
        return problem(request, "The submission key must be 8 to 64 letters or digits.", 422)
    mine = Receipt.objects.filter(seat=seat).values_list("pk")
    for (earlier,) in mine.filter(key=key):
        return _repeat(request, seat, Receipt.objects.get(pk=earlier))
    if len(mine.filter(stamp__range=(now() - SECOND, now()))) >= limits.WRITES_A_SECOND:
        return problem(request, TOO_FAST, 429)
    # A page that has given up on a roll asks so. Its first try may yet come, and must do nothing.
    why = request.headers.get("Submission-Withdrawn")
    response = problem(request, FAILED if why == "failed" else LATE, 410) if why else answer()
    if isinstance(response, Applied) or "Submission-Key" in request.headers:
        _keep(Receipt(campaign_id=seat.campaign_id, seat=seat, key=key, stamp=now()), response)
    return response


def _keep(receipt: Receipt, response: HttpResponse) -> None:
    said: HttpResponse | None = response
    if isinstance(response, Applied):
        receipt.location, said = response.location, response.own_answer
    if said:
        receipt.status, receipt.content = said.status_code, said.content
        receipt.content_type, receipt.answer = said["Content-Type"], said.get("Answer", "")
    receipt.save()


def _repeat(request: HttpRequest, seat: Seat, receipt: Receipt) -> HttpResponse:
    if receipt.content_type:
        headers = {"Answer": receipt.answer, "Content-Type": receipt.content_type}
        return HttpResponse(bytes(receipt.content), status=receipt.status, headers=headers)
    response = done(request, seat, receipt.location)
    response["Already-Applied"] = "1"
    return response
