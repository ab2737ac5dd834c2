"""The pages of dossiers, and their dialogs. Texts are edited like any record's values."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import find, find_kept, seated
from campaign.reading.pages import page
from campaign.texts.pictures.views import picture_first
from campaign.web.forms import posted
from campaign.web.pagers import paginate
from campaign.web.submissions import form_dialog, from_form
from missions.access import with_mission
from missions.files.dossiers import forms, operations
from missions.files.dossiers.briefings import keep_briefing
from missions.files.dossiers.filters import Filter, choices, suggestions
from missions.files.dossiers.names import Index, index_of
from missions.files.dossiers.projections import dossier_page
from missions.files.handouts.operations import attach_uploads
from missions.models import Dossier, Mission, Tie

PAGE = 40


@require_safe
@seated
def dossiers(request: HttpRequest, seat: Seat) -> HttpResponse:
    known, wanted = index_of(seat.campaign).known_to(seat), Filter.asked_by(request.GET)
    listings, pager = paginate(request.GET, "page", wanted.narrow(known), PAGE)
    context = {
        "listings": listings,
        "pager": pager,
        "wanted": wanted,
        "sorts": Dossier.Sort.choices,
        "folders": choices((each.folder for each in known), wanted.folder),
        "tags": choices((tag for each in known for tag in each.tags), wanted.tag),
    }
    return page(request, seat, "files/dossiers/list.html", context, reads=(Dossier,))


@require_safe
@seated
def names(request: HttpRequest, seat: Seat) -> HttpResponse:
    index, wanted = index_of(seat.campaign), Filter.asked_by(request.GET)
    if wanted.sorts:  # the field that asks looks a name up among those sorts alone
        index = Index(each for each in index.listings if each.sort in wanted.sorts)
    return JsonResponse({"names": suggestions(index, seat, wanted, links="link" in request.GET)})


@require_safe
@seated
def dossier(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    context = dossier_page(find(Dossier, seat, dossier), seat, request.GET)
    return page(request, seat, "files/dossiers/dossier.html", context | {"route_now": "dossiers"})


@picture_first(forms.DossierForm)
@seated
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    initial = {name: request.GET.get(name, "") for name in ("name", "folder")}  # from a dead link
    form = forms.DossierForm(seat, posted(request), request.FILES or None, initial=initial)

    def apply(write: Write) -> str:
        data = dict(form.cleaned_data)
        uploads = data.pop("picture")
        dossier = operations.open_dossier(write, **data)
        dossier.check_name("name")
        attach_uploads(write.drafts[-1], dossier, uploads)
        return dossier.get_absolute_url()

    return form_dialog(request, seat, form, apply, title="New dossier", button="Open it")


@seated
def reveal(request: HttpRequest, seat: Seat, model: type[Dossier | Tie], key: str) -> HttpResponse:
    record = find_kept(model, seat, key)
    assert isinstance(record, Dossier | Tie)
    form = forms.RevealForm(seat, posted(request), record.audience)
    apply = from_form(form, operations.reveal, record)
    title, hint = record.subject, "Players are not shown who else knows."
    if isinstance(record, Tie):
        title = record.sentence
        hint += " A tie shows only to those who know both its dossiers."
    button = "Save" if seat.is_gm else "Share"
    return form_dialog(request, seat, form, apply, title=title, button=button, hint=hint)


@seated
def add_tie(request: HttpRequest, seat: Seat, dossier: str) -> HttpResponse:
    found = find(Dossier, seat, dossier)
    form = forms.TieForm(seat, posted(request), found)

    def apply(write: Write) -> None:
        data = form.cleaned_data
        source, target = (data["other"], found) if data["backwards"] else (found, data["other"])
        operations.tie(write, source, data["label"], target, data["audience"])

    return form_dialog(request, seat, form, apply, title="New tie", button="Tie them")


@with_mission
def keep(request: HttpRequest, seat: Seat, mission: Mission) -> HttpResponse:
    form = forms.KeepForm(posted(request), mission)

    def apply(write: Write) -> str:
        first, *_ = keep_briefing(write, mission, **form.cleaned_data).values()
        return first.get_absolute_url()

    hint = "They are tied together on the board. One that you already have is reused."
    return form_dialog(
        request, seat, form, apply, title="Put them on the board", button="File them", hint=hint
    )
