"""Decorators that turn a campaign's key in the address into the seat that is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from campaign.audiences import admits
from campaign.keys import KEY_LENGTH, now
from campaign.models import Record, Seat
from campaign.models.records import RECORD_TYPES
from campaign.prepared import rows
from campaign.seats.browsers import seat_held
from campaign.web.problems import problem
from campaign.web.submissions import TooFast
from rules.refusal import Refusal

View = Callable[..., HttpResponseBase]
R = TypeVar("R", bound=Record)

VIEW_AS_COOKIE = "backchannel_view_as"


def own_seat(request: HttpRequest, campaign: str) -> Seat:
    seat = seat_held(request, campaign)
    if seat is None:
        raise Http404
    return seat


def seated(view: View) -> View:
    """Calls `view(request, seat, ...)`. A GM who views as a player gets that player's seat."""

    @wraps(view)
    def wrapper(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
        # For the page: it holds every write before its stamp, so that is taken before any read.
        vars(request)["stamp"] = now()
        seat = own_seat(request, campaign)
        if player := _viewed_as(request, seat):
            if request.method == "POST":
                raise PermissionDenied(f"You are only viewing as {player}. Go back to change it.")
            vars(request)["viewing_as"] = seat = player
        try:
            response = view(request, seat, **kwargs)
        except Refusal as refusal:
            response = problem(
                request, refusal.message, 429 if isinstance(refusal, TooFast) else 422
            )
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return wrapper


def gm_only(view: View) -> View:
    @seated
    @wraps(view)
    def wrapper(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        require_gm(seat)
        return view(request, seat, **kwargs)

    return wrapper


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied("That is for the GM.")


def record_type_named(name: str) -> type[Record]:
    if name not in RECORD_TYPES:
        raise Http404
    return RECORD_TYPES[name]


def find(record_type: type[R], seat: Seat, key: str) -> R:
    """A record to act on, secrets and all: pass it through `seen_by` before a template gets it."""
    found = rows(model=record_type, campaign=seat.campaign_id, key=key, archived=False)
    record: R | None = next(iter(found), None)
    if record is None or not admits(record.audience_of(), seat):
        raise Http404
    record.campaign = seat.campaign
    return record


def find_kept(record_type: type[R], seat: Seat, key: str) -> R:
    record = find(record_type, seat, key)
    if not record.kept_by(seat):
        raise PermissionDenied("That belongs to another seat.")
    return record


def _viewed_as(request: HttpRequest, seat: Seat) -> Seat | None:
    key = request.COOKIES.get(VIEW_AS_COOKIE, "")
    if not (seat.is_gm and key.isalnum() and len(key) == KEY_LENGTH):
        return None
    return seat.campaign.seats.players().filter(key=key).first()
