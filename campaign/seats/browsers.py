"""A browser is known by one random cookie, and holds grants to any number of seats."""

from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.keys import new_token
from campaign.models import Grant, Seat
from campaign.models.campaigns import SURROUNDINGS

COOKIE = "backchannel_browser"
YEAR = timedelta(days=365)


def browser_of(request: HttpRequest) -> str:
    """A browser with no cookie is given a name here, which `remember` then sends to it."""
    return sha256(request.COOKIES.setdefault(COOKIE, new_token()).encode()).hexdigest()


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        request.COOKIES.setdefault(COOKIE, new_token()),
        max_age=YEAR,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def grant(request: HttpRequest, seat: Seat) -> None:
    Grant.objects.update_or_create(
        browser=browser_of(request), seat=seat, defaults={"expires": timezone.now() + YEAR}
    )


def seats_held(request: HttpRequest) -> QuerySet[Seat]:
    """By grant or by account, the one last taken first."""
    grants = Grant.objects.filter(
        seat=OuterRef("pk"), browser=browser_of(request), expires__gt=timezone.now()
    )
    held = Q(granted__isnull=False)
    if request.user.is_authenticated:
        held |= Q(user=request.user)
    return (
        Seat.objects.alias(granted=Subquery(grants.values("expires")))
        .filter(held, removed=False)
        .select_related(*SURROUNDINGS)
        .order_by(F("granted").desc(nulls_last=True), "-is_gm", "pk")
    )
