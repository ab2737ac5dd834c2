from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, gm_only
from campaign.reading.pages import fragment, page
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, submit
from characters.models import Character
from missions.files.dossiers.projections import dossier_page
from missions.files.people import operations
from missions.files.people.forms import SheetForm, StrangerForm
from missions.files.people.sheets import on_file
from missions.files.people.strangers import inventor_for
from missions.models import Dossier, Mission
from missions.writer.strangers import TRAITS

LATELY = 3


@gm_only
def someone_new(request: HttpRequest, seat: Seat) -> HttpResponse:
    return stranger_dialog(request, seat, operations.file_stranger)


def stranger_dialog(
    request: HttpRequest, seat: Seat, file: Callable[..., object], mission: Mission | None = None
) -> HttpResponse:
    """Nothing is stored until they are filed. With `again` in the query, one trait is rerolled."""
    form = StrangerForm(posted(request))
    if mission and not mission.running:  # preparing shows the table nothing
        del form.fields["met"]
    if not form.is_bound:
        inventor = inventor_for(seat.campaign, request.GET.get("language", ""), mission)
        form.initial = {each: inventor.invent(each, request.GET.get(each, "")) for each in TRAITS}
        form.initial["language"] = inventor.language
        if trait := request.GET.get("again"):
            if trait not in TRAITS:
                raise Http404
            return fragment(request, seat, "files/people/new.html#trait", {"field": form[trait]})

    def apply(write: Write) -> None:
        traits = (form.cleaned_data[each] for each in TRAITS)
        file(write, *traits, met=form.cleaned_data.get("met", False))

    people = Dossier.objects.visible_to(seat).filter(sort=Dossier.Sort.PERSON, author=None)
    lately = people.order_by("-stamp").values_list("key", "name")[:LATELY]
    return form_dialog(request, seat, form, apply, "files/people/new.html", lately=list(lately))


@gm_only
def choose_sheet(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    found = find(Dossier, seat, dossier)
    form = SheetForm(seat.campaign, posted(request), found)

    def apply(write: Write) -> None:
        chosen = form.cleaned_data["sheet"]
        if template := form.templates.get(chosen):
            operations.give_new_sheet(write, found, template)
        else:
            operations.give_sheet(write, found, form.characters.get(chosen))

    hint = "A Civilian is unarmed. A sheet puts nobody in a fight."
    return form_dialog(
        request, seat, form, apply, title=f"Sheet of {found}", button="Save", hint=hint
    )


@require_POST
@gm_only
def file_opponent(request: HttpRequest, seat: Seat, character: str) -> HttpResponse:
    opponent = find(Character, seat, character)
    return submit(
        request, seat, lambda write: operations.file_opponent(write, opponent).get_absolute_url()
    )


def person_page(
    request: HttpRequest, seat: Seat, opponent: Character, **signal: Any
) -> HttpResponse | None:
    """To a seat that knows an opponent's dossier too, the sheet's address shows the dossier's page.

    It is no redirect, so that an open page follows when the dossier is revealed or shredded.
    """
    if opponent.pk not in on_file(seat.campaign):
        return None
    dossier = Dossier.objects.visible_to(seat).filter(character=opponent).first()
    if dossier is None:
        return None
    dossier.campaign = seat.campaign
    context = dossier_page(dossier, seat, request.GET) | {"route_now": "dossiers"}
    return page(request, seat, "files/dossiers/dossier.html", context)
