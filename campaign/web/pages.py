"""Rendering for a seat. A template gets `campaign`, `gm`, and what its view passes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render

from campaign.models import Seat


def page(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    get_token(request)  # pushed regions hold no token, so scripts read it from the cookie
    shared = {"campaign": seat.campaign, "gm": seat.is_gm, "seat": seat}
    return render(request, template, shared | context, status=status)


def dialog(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A dialog over the open page or, for whoever follows its address, a page of its own."""
    frame = "dialog.html" if "HX-Request" in request.headers else "dialog_page.html"
    return page(request, seat, template, {"frame": frame} | context, status)
