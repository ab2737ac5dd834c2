from django.http import HttpRequest, HttpResponse

from campaign.log.write import Write
from campaign.models import Seat
from campaign.seats.access import gm_only
from campaign.sessions import operations
from campaign.sessions.forms import EndForm, PresentForm
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog


@gm_only
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, open_session = (
        PresentForm(posted(request), seat.campaign),
        seat.campaign.scene.open_session,
    )
    return form_dialog(
        request,
        seat,
        form,
        lambda write: operations.start_session(write, form.cleaned_data["present"]),
        title="A new game session",
        button="Start the session",
        hint=f"{open_session} was never ended, and ends now." if open_session else "",
    )


@gm_only
def end(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The dialog of the game session under way, which can also change who is here."""
    session = seat.campaign.scene.open_session
    form = EndForm(posted(request), seat.campaign, session)

    def apply(write: Write) -> None:
        operations.mark_present(write, form.cleaned_data["present"])
        if "play_on" not in request.POST:
            operations.end_session(write, form.cleaned_data["note"])

    return form_dialog(request, seat, form, apply, "sessions/end.html", session=session)
