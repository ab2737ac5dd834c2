from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaign.audiences import GM, TABLE, admits
from campaign.models import Seat
from campaign.reading.pages import page
from campaign.seats.access import find, seated
from missions.dossiers import board
from missions.dossiers.known import Index, known_ties
from missions.dossiers.links import backlinks
from missions.models import Dossier

PAGE = 40
BACKLINKS = 12
SUGGESTIONS = 6


@require_safe
@seated
def dossiers(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = request.GET.get("name", "")
    listings = Paginator(_index(request, seat).matching(typed), PAGE).get_page(
        request.GET.get("page")
    )
    hidden = Dossier.objects.visible_to(seat).filter(
        key__in=[listing.key for listing in listings], audience=GM
    )
    context = {
        "listings": listings,
        "hidden": set(hidden.values_list("key", flat=True)),
        "typed": typed,
        "sorts": Dossier.Sort.choices,
        "sort": request.GET.get("sort", ""),
    }
    return page(request, seat, "dossiers/list.html", context)


@require_safe
@seated
def names(request: HttpRequest, seat: Seat) -> HttpResponse:
    index = _index(request, seat)
    listings = index.matching(request.GET.get("name", ""))[:SUGGESTIONS]
    return JsonResponse({"names": [index.name_of(listing) for listing in listings]})


@require_safe
@seated
def dossier(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    found = find(Dossier, seat, dossier)
    mentions = Paginator(backlinks(found, seat), BACKLINKS)
    context = {
        "dossier": found.view(seat),
        "keeps_dossier": found.kept_by(seat),
        "known_to": _known_to(found, seat) if seat.is_gm else "",
        "backlinks": mentions.get_page(request.GET.get("mentions")),
        "route_now": "dossiers",
    }
    return page(request, seat, "dossiers/dossier.html", context | _board(request, seat, found))


def _board(request: HttpRequest, seat: Seat, dossier: Dossier) -> dict[str, Any]:
    ties = known_ties(seat, dossier).select_related("source", "target")
    shown = Paginator(ties, len(board.PLACES)).get_page(request.GET.get("ties"))
    marked = [(tie, tie.audience_of() == GM) for tie in shown]
    return {
        "board": board.lay_out(dossier, marked),
        "ties_page": shown,
        "tie_rows": [
            {"key": tie.key, "sentence": tie.sentence, "secret": secret, "kept": tie.kept_by(seat)}
            for tie, secret in marked
        ],
    }


def _known_to(dossier: Dossier, gm: Seat) -> str:
    if dossier.audience == TABLE:
        return "the whole table"
    players = gm.campaign.seats.players()
    return ", ".join(each.name for each in players if admits(dossier.audience, each))


def _index(request: HttpRequest, seat: Seat) -> Index:
    sorts = set(request.GET.getlist("sort")) & set(Dossier.Sort.values)
    return Index(Dossier.objects.visible_to(seat).filter(sort__in=sorts or Dossier.Sort.values))
