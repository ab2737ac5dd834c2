from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaign.models import Seat
from campaign.seats.access import find, seated
from campaign.web.pages import page
from missions.dossiers.known import Index, known_dossiers
from missions.models import Dossier

PAGE = 40
SUGGESTIONS = 6


@require_safe
@seated
def dossiers(request: HttpRequest, seat: Seat) -> HttpResponse:
    cards = _index(request, seat).matching(request.GET.get("name", ""))
    shown = Paginator(cards, PAGE).get_page(request.GET.get("page"))
    return page(request, seat, "dossiers/list.html", {"cards": shown})


@require_safe
@seated
def names(request: HttpRequest, seat: Seat) -> HttpResponse:
    index = _index(request, seat)
    cards = index.matching(request.GET.get("name", ""))[:SUGGESTIONS]
    return JsonResponse({"names": [index.name_of(card) for card in cards]})


@require_safe
@seated
def dossier(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    found = find(Dossier, seat, dossier)
    return page(request, seat, "dossiers/dossier.html", {"dossier": found.seen_by(seat)})


def _index(request: HttpRequest, seat: Seat) -> Index:
    sorts = set(request.GET.getlist("sort")) & set(Dossier.Sort.values)
    return Index(known_dossiers(seat).filter(sort__in=sorts or Dossier.Sort.values))
