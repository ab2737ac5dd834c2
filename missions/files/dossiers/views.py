from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaign.models import Seat
from campaign.people.seats.access import find, seated
from campaign.reading.pages import page
from campaign.web.pagers import paginate
from missions.files.dossiers.names import Index
from missions.files.dossiers.projections import dossier_page
from missions.models import Dossier

PAGE = 40
SUGGESTIONS = 6


@require_safe
@seated
def dossiers(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = request.GET.get("name", "")
    listings, pager = paginate(request.GET, "page", _index(request, seat).matching(typed), PAGE)
    context = {
        "listings": listings,
        "pager": pager,
        "typed": typed,
        "sorts": Dossier.Sort.choices,
        "sort": request.GET.get("sort", ""),
    }
    return page(request, seat, "files/dossiers/list.html", context, reads=(Dossier,))


@require_safe
@seated
def names(request: HttpRequest, seat: Seat) -> HttpResponse:
    index = _index(request, seat)
    found = index.matching(request.GET.get("name", ""))[:SUGGESTIONS]
    return JsonResponse({"names": [index.name_of(each) for each in found]})


@require_safe
@seated
def dossier(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    context = dossier_page(find(Dossier, seat, dossier), seat, request.GET)
    return page(request, seat, "files/dossiers/dossier.html", context | {"route_now": "dossiers"})


def _index(request: HttpRequest, seat: Seat) -> Index:
    sorts = set(request.GET.getlist("sort")) & set(Dossier.Sort.values)
    return Index(Dossier.objects.visible_to(seat).filter(sort__in=sorts or Dossier.Sort.values))
