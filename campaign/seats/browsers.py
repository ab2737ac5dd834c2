"""A browser is known by one random cookie, and holds grants to any number of seats."""

from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.keys import new_token
from campaign.models import Grant, Seat
from campaign.models.campaigns import SURROUNDINGS
from campaign.prepared import prepared

COOKIE = "backchannel_browser"
YEAR = timedelta(days=365)


def browser_of(request: HttpRequest) -> str:
    """A browser with no cookie is given a name here, which `remember` then sends to it."""
    name = request.COOKIES[COOKIE] = request.COOKIES.get(COOKIE) or new_token()
    return sha256(name.encode()).hexdigest()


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
    return _held(browser_of(request), request.user.pk or 0).select_related("campaign")


def seat_held(request: HttpRequest, campaign: str) -> Seat | None:
    held = _held_in(browser=browser_of(request), user=request.user.pk or 0, campaign=campaign)
    return next(iter(held), None)


def _held(browser: str, user: int) -> QuerySet[Seat]:
    grants = Grant.objects.filter(seat=OuterRef("pk"), browser=browser, expires__gt=Now())
    return (
        Seat.objects.alias(granted=Subquery(grants.values("expires")))
        .filter(Q(granted__isnull=False) | Q(user=user), removed=False)
        .order_by(F("granted").desc(nulls_last=True), "-is_gm", "pk")
    )


@prepared
def _held_in(browser: str, user: int, campaign: str) -> QuerySet[Seat]:
    seats = _held(browser, user).filter(campaign__key=campaign)
    return seats.select_related(*(f"campaign__{each}" for each in SURROUNDINGS))[:1]
