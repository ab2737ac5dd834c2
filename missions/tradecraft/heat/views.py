from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.reading.pages import page
from campaign.web.forms import step_in
from campaign.web.submissions import submit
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
    organisation = get_object_or_404(organisations(seat.campaign), key=dossier)
    by = step_in(request.POST)
    return submit(request, seat, lambda write: step_heat(write, organisation, by))


@require_POST
@gm_only
def countermove(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    organisation = get_object_or_404(organisations(seat.campaign), key=dossier)
    told = "told" in request.GET
    threshold, target = request.GET.get("threshold", ""), request.GET.get("target", "")
    return submit(
        request,
        seat,
        lambda write: countermoves.answer(write, organisation, threshold, target, told=told),
    )
