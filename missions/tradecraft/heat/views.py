from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from campaign.reading.pages import page
from campaign.web.forms import step_in
from campaign.web.submissions import submit
from missions.models import Dossier
from missions.tradecraft.heat import countermoves
from missions.tradecraft.heat.levels import hot, organisations, step_heat
from missions.tradecraft.heat.projections import gauges

COLD = 12  # any more are reached from their dossiers


@require_safe
@gm_only
def heat(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    warm = [each.organisation for each in hot(campaign)]
    cold = organisations(campaign).exclude(pk__in=[each.pk for each in warm])
    # Not by heat, or a row would move from under the finger that steps it.
    listed = sorted([*warm, *cold[:COLD]], key=lambda each: -each.stamp)
    context = {"gauges": gauges(campaign, listed), "more": cold.count() > COLD}
    return page(request, seat, "tradecraft/heat/page.html", context)


@require_POST
@gm_only
def step(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    organisation = _organisation(seat, dossier)
    by = step_in(request.POST)
    return submit(request, seat, lambda write: step_heat(write, organisation, by))


@require_POST
@gm_only
def countermove(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    organisation, told = _organisation(seat, dossier), "told" in request.GET
    threshold, target = request.GET.get("threshold", ""), request.GET.get("target", "")
    return submit(
        request,
        seat,
        lambda write: countermoves.answer(write, organisation, threshold, target, told=told),
    )


def _organisation(seat: Seat, key: str) -> Dossier:
    dossier = find(Dossier, seat, key)
    if dossier.sort != Dossier.Sort.ORGANISATION:
        raise Http404
    return dossier
