from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.calendar.operations import mark_one
from campaign.models import Seat
from campaign.people.seats.access import find, gm_only, seated
from campaign.web.forms import ReasonForm, posted
from campaign.web.submissions import form_dialog, from_form, submit
from characters.figures import load
from characters.models import Character
from characters.standing import operations
from characters.standing.forms import AwardForm
from rules.figures import HONOURED
from rules.refusal import Refusal


@gm_only
def award(request: HttpRequest, seat: Seat, pool: str) -> HttpResponse:
    campaign = seat.campaign
    rule = {each.name: each for each in campaign.game.pools() if each.awarded}.get(pool)
    if rule is None:
        raise Http404
    holders = load(campaign, ~Q(status__in=HONOURED), archived=False, resources__name=pool)
    form = AwardForm(posted(request), sorted(holders, key=lambda each: not each.agent))
    apply = from_form(form, operations.award, rule)
    return form_dialog(request, seat, form, apply, title=f"Award {rule.label}", button="Award it")


@require_POST
@seated
def take_back_request(request: HttpRequest, seat: Seat, question: str) -> HttpResponse:
    return submit(request, seat, lambda write: operations.take_back(write, question))


@gm_only
def bring_back(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    who, form = find(Character, seat, character), ReasonForm(posted(request))
    apply = from_form(form, operations.bring_back, who)
    hint = "They return with their sheet and their injuries, short of any that is fatal."
    return form_dialog(
        request, seat, form, apply, title=f"Bring back {who}", button="Bring back", hint=hint
    )


@require_POST
@gm_only
def attendance(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    """Marks an agent's player as here or away."""
    agent, here = find(Character, seat, character), request.POST.get("here")
    if here not in ("yes", "no"):
        raise Refusal("Say whether they are here.")
    if (player := agent.keeper) is None:
        raise Refusal(f"Nobody plays {agent.name}.")
    return submit(request, seat, lambda write: mark_one(write, player, here=here == "yes"))
