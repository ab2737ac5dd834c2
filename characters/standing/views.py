from django.http import Http404, HttpRequest, HttpResponse

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from campaign.web.forms import ReasonForm, posted
from campaign.web.submissions import form_dialog
from characters.models import Character
from characters.standing import operations
from characters.standing.forms import AwardForm
from rules.figures import HONOURED


@gm_only
def award(request: HttpRequest, seat: Seat, pool: str) -> HttpResponse:
    campaign = seat.campaign
    rule = next(
        (each for each in campaign.game.pools() if each.name == pool and each.awarded), None
    )
    if rule is None:
        raise Http404
    holders = Character.objects.filter(campaign=campaign, archived=False, resources__name=pool)
    holders = holders.exclude(status__in=HONOURED).order_by("-agent", "stamp")
    form = AwardForm(
        posted(request), list(holders.select_related("player")), campaign.state.open_session
    )

    def apply(write: Write) -> None:
        data = form.cleaned_data
        operations.award(write, rule, data["to"], data["amount"], data["reason"])

    return form_dialog(request, seat, form, apply, title=f"Award {rule.label}", button="Award it")


@gm_only
def bring_back(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    who, form = find(Character, seat, character), ReasonForm(posted(request))
    return form_dialog(
        request,
        seat,
        form,
        lambda write: operations.bring_back(write, who, form.cleaned_data["reason"]),
        title=f"Bring back {who}",
        button="Bring back",
        hint="They return with their sheet and their injuries, short of any that is fatal.",
    )
