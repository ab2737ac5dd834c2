from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.models import Revealable, Seat
from campaign.people.seats.access import find, gm_only, record_type_named
from campaign.reading.audiences import TABLE
from campaign.texts.reveals.operations import hide_passage, reveal_passage
from campaign.web.submissions import submit
from rules.refusal import Refusal


@require_POST
@gm_only
def reveal(
    request: HttpRequest, seat: Seat, record_type: str, key: str, field: str, passage: str
) -> HttpResponse:
    """A button says which way it goes, so a second tap or an old page never flips it back."""
    record = find(record_type_named(record_type), seat, key)
    if not (isinstance(record, Revealable) and record.markdown_at(field)):
        raise Http404
    hiding = "hide" in request.POST
    reader = request.POST.get("hide" if hiding else "reveal", "")
    if reader != TABLE and reader not in [each.key for each in seat.campaign.seats.players()]:
        raise Refusal("Choose the table, or a player who is still at it.")
    change = hide_passage if hiding else reveal_passage
    return submit(request, seat, lambda write: change(write, record, field, passage, reader))
