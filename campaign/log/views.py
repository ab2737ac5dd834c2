from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.calendar.groups import by_session, sessions_of
from campaign.log import cards
from campaign.log.forms import DiceForm, NoteForm
from campaign.log.notes import write_note
from campaign.log.roller import PlainRoll, roll_plain
from campaign.log.write import Write
from campaign.models import Entry, Seat
from campaign.people.seats.access import find, seated
from campaign.reading.audiences import TABLE
from campaign.reading.pages import dialog, fragment, page
from campaign.texts.links import LINK_TARGETS
from campaign.web.forms import cleaned, posted, stamp_in
from campaign.web.submissions import form_dialog, submit
from rules.refusal import Refusal


@require_safe
@seated
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    entries = cards.log_of(seat)
    if before := stamp_in(request.GET, "before"):
        entries = entries.filter(stamp__lt=before)
    shown = [cards.card(entry, seat) for entry in entries[: cards.PAGE + 1]]
    sessions = sessions_of(seat)
    context = {
        "cards": shown[: cards.PAGE],
        "groups": by_session(shown[: cards.PAGE], sessions) if sessions else [],
        "older": shown[cards.PAGE - 1].stamp if len(shown) > cards.PAGE else None,
        "past": before,
    }
    return page(request, seat, "log/page.html", context, reads=(Entry, LINK_TARGETS))


@require_safe
@seated
def entry(request: HttpRequest, seat: Seat, entry: str) -> HttpResponse:
    card = cards.card(find(Entry, seat, entry), seat)
    return dialog(request, seat, "log/entry.html", {"card": card})


@require_POST
@seated
def note(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = cleaned(NoteForm(request.POST, seat))
    return submit(request, seat, lambda write: write_note(write, data["text"], data["to"]))


@seated
def dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    if "odds" in request.GET:
        return _dice_odds(request, seat)
    form = DiceForm(posted(request))

    def apply(write: Write) -> None:
        data = form.cleaned_data
        roll = PlainRoll.read(data["dice"], data["need"])
        roll_plain(write, roll, data["faces"], secret=data["audience"] != TABLE)

    first = None if form.is_bound else PlainRoll.read(form["dice"].initial, None)
    return form_dialog(request, seat, form, apply, "log/dice.html", roll=first)


def _dice_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, roll = DiceForm(request.GET), None
    if form.is_valid():
        with suppress(Refusal):  # still being typed
            roll = PlainRoll.read(form.cleaned_data["dice"], form.cleaned_data["need"])
    return fragment(request, seat, "log/dice.html#odds", {"roll": roll})
