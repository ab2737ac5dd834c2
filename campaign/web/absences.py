"""What a seat is told when an address in its own campaign leads to nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from campaign.keys import KEY_LENGTH
from campaign.models import Change, Seat
from campaign.models.records import RECORD_TYPES
from campaign.reading.audiences import admits
from campaign.reading.pages import page
from campaign.web.htmx import is_htmx
from campaign.web.problems import problem


@dataclass(frozen=True)
class Absence:
    """The defaults are for a secret and for what never existed, which must look the same."""

    heading: str = "That is not on file"
    advice: str = "It may have been withdrawn, or the address may be wrong."
    listed_at: str = "home"
    undo: str = ""  # the key of the entry that removed it, if this seat can undo that


def absent(request: HttpRequest, seat: Seat, parts: Iterable[object]) -> HttpResponse:
    """`parts` are the values in the address. The page is live, so an undo brings the old back."""
    keys = [each for each in parts if isinstance(each, str) and len(each) == KEY_LENGTH]
    absence = _removal(seat, keys) or Absence()
    if is_htmx(request) or request.method == "POST":
        return problem(request, f"{absence.heading}. {absence.advice}", 404)
    return page(request, seat, "absent.html", {"absence": absence}, status=404)


def _removal(seat: Seat, keys: list[str]) -> Absence | None:
    """Only a seat that could still see a record when it was removed is told what became of it."""
    change = Change.objects.removals(seat.campaign_id, keys).select_related("entry").last()
    if change is None:
        return None
    records = RECORD_TYPES[change.record_type].objects.filter(campaign=seat.campaign_id)
    record, entry = records.get(key=change.record_key), change.entry
    if not (record.archived and admits(record.audience_of(), seat)):
        return None
    can_undo = entry.event == "record.removed" and entry.undoable_by(seat)
    otherwise = (
        "Undo that in the log to bring it back." if seat.is_gm else "Only the GM can bring it back."
    )
    return Absence(
        f"This {record._meta.verbose_name} was {record.removed_as}",
        "Undo brings it back as it was." if can_undo else otherwise,
        record.listed_at,
        entry.key if can_undo else "",
    )
