"""Refusals: a page for a browser that navigated, plain text for a page's own request to show."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from campaign import limits
from campaign.web.htmx import is_htmx


def problem(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return HttpResponse(render_to_string("problem.html", {"message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return problem(request, f"That is too long: a note holds {limits.NOTE:,} characters.", 413)
    return problem(request, "The server could not read that request.", 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, str(exception) or "That is not yours to do.", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # The same words for what is not there and what is secret.
    message = (
        "That is not here, or this browser has no seat at that table. "
        "Sign in again, or ask the GM for a link to your seat."
    )
    return problem(request, message, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "The server failed. Check the log to see whether that was saved, then try again."
    return problem(request, message, 500)


def outdated_token(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # sends a fresh cookie, which the page's next try reads
    message = "This page had gone out of date, so nothing was saved. Please try that again."
    return problem(request, message, 403)
