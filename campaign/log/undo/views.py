from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.log import cards
from campaign.log.undo.forms import UndoForm
from campaign.log.undo.operations import undo
from campaign.log.undo.reversals import Contested
from campaign.log.unseen import as_read_by
from campaign.models import Entry, Seat
from campaign.people.seats.access import find, seated
from campaign.reading.audiences import GM
from campaign.reading.pages import dialog
from campaign.web.forms import ReasonForm, cleaned, stamp_in
from campaign.web.submissions import submit
from rules.refusal import Refusal
from rules.working import Line

MOST_SHOWN = 8  # of the entries that one concern is about


@require_POST
@seated
def undo_entry(request: HttpRequest, seat: Seat, entry: str) -> HttpResponse:
    return _undo(request, seat, find(Entry, seat, entry))


@require_POST
@seated
def undo_last(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The last tap that the page showed, not one that arrived as the finger came down."""
    newest = stamp_in(request.POST, "newest") or 0
    entries = cards.log_of(seat).filter(undone=False, sort__in=[Entry.Sort.EDIT, Entry.Sort.ROLL])
    entries = entries if seat.is_gm else entries.filter(seat=seat)
    last = entries.filter(stamp__lte=newest).first()
    if last is None:
        raise Refusal("There is nothing to undo.")
    return _undo(request, seat, entries.filter(stamp__gte=last.tap).earliest("stamp"))


def _undo(request: HttpRequest, seat: Seat, entry: Entry) -> HttpResponse:
    reason = cleaned(ReasonForm(request.POST))["reason"]
    answers = {name: str(request.POST[name]) for name in request.POST}
    try:
        return submit(request, seat, lambda write: undo(write, entry, answers, reason))
    except Contested as contested:
        if not seat.is_gm:
            raise
        return _review(request, seat, entry, contested)


def _review(request: HttpRequest, seat: Seat, entry: Entry, contested: Contested) -> HttpResponse:
    form = UndoForm(request.POST, contested)
    context = {
        "form": form,
        "card": cards.card(entry, seat),
        "redo": entry.sort == Entry.Sort.UNDO,
        "changes": [
            cards.Shown(Line(each.text), each.audience == GM)
            for each in contested.changes
            if each.text
        ],
        "concerns": [
            {
                "text": each.text,
                "versions": each.versions,
                "field": form[each.name] if each.choices else None,
                "cards": [cards.card(later, seat) for later in each.entries[:MOST_SHOWN]],
                "others": [as_read_by(later, seat) for later in each.entries[MOST_SHOWN:]],
            }
            for each in contested.concerns
        ],
    }
    return dialog(request, seat, "log/undo.html", context, 422 if form.errors else 200)
