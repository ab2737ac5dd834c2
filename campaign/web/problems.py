"""Refusals: a page for a browser that navigated, plain text for a page's own request to show."""

from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from campaign import limits
from campaign.web.htmx import is_htmx

NOT_YOURS = "That is not yours to do."
HEADINGS = {403: "That is not allowed", 404: "Page not found"}


def problem(request: HttpRequest, message: str, status: int, home: str = "") -> HttpResponse:
    """`home` is the address of the campaign, if this browser has a seat there."""
    if is_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    heading = HEADINGS.get(
        status, "The server has a problem" if status >= 500 else "That was not done"
    )
    context = {"heading": heading, "message": message, "home": home}
    return HttpResponse(render_to_string("problem.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return problem(request, f"That is too long: a note holds {limits.NOTE:,} characters.", 413)
    if isinstance(exception, TooManyFilesSent):
        return problem(request, f"Send at most {limits.PICTURE_PAGES} files at a time.", 413)
    return problem(request, "The server could not read that request.", 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, str(exception) or NOT_YOURS, 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # The same words for a campaign that does not exist and for one that is someone else's.
    message = (
        "The link may be wrong or used up, or this browser has no seat in that campaign. "
        "If you play in it, ask the GM for a link to your seat, or sign in if you have an account."
    )
    return problem(request, message, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "The server failed. Check the log to see whether that was saved, then try again."
    return problem(request, message, 500)


def outdated_token(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # sends a fresh cookie, which the page's next try reads
    message = "This page had gone out of date, so nothing was saved. Please try that again."
    return problem(request, message, 403)
