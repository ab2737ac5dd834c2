from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.log.cards import card
from campaign.log.write import Write
from campaign.models import Entry, Seat
from campaign.people.seats.access import find, gm_only, seated
from campaign.reading.pages import page
from campaign.texts.pictures.views import picture_first
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, from_form, submit
from missions.files.reports import operations
from missions.files.reports.forms import AmendForm, BlackOutForm, FilingForm, GivingForm
from missions.files.reports.insights import report_from
from missions.files.reports.projections import readings, reports_of
from missions.files.reports.regions import PAPERS, REPORTS
from missions.models import Dossier, Report

PAGE = 20


@require_safe
@seated
def reports(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown = Paginator(reports_of(seat), PAGE).get_page(request.GET.get("page"))
    context = {
        "readings": readings(shown, seat),
        "older": shown.next_page_number() if shown.has_next() else None,
    }
    return page(request, seat, "files/reports/reports.html", context, reads=REPORTS)


@require_safe
@seated
def report(request: HttpRequest, seat: Seat, report: str) -> HttpResponse:
    (reading,) = readings([find(Report, seat, report)], seat)
    context = {"reading": reading, "route_now": "reports"}
    reads = PAPERS if seat.is_gm else REPORTS
    return page(request, seat, "files/reports/report.html", context, reads=reads)


@picture_first(FilingForm)
@gm_only
def file_report(
    request: HttpRequest, seat: Seat, dossier: str = "", entry: str = ""
) -> HttpResponse:
    initial: Mapping[str, Any] = {"about": find(Dossier, seat, dossier) if dossier else None}
    if entry:
        insight = find(Entry, seat, entry)
        initial = report_from(card(insight, seat)) | {"to": insight.audience}
    form = FilingForm(seat, posted(request), request.FILES or None, initial=initial)

    def apply(write: Write) -> None:
        data = form.cleaned_data
        report = Report(**{field: data[field] for field in form.COLUMNS})
        operations.file_report(write, report, data["to"], data["cleared"], data["picture"])

    return form_dialog(request, seat, form, apply, title="New report", button="File the report")


@picture_first(AmendForm)
@gm_only
def amend(request: HttpRequest, seat: Seat, report: str) -> HttpResponse:
    found = find(Report, seat, report)
    form = AmendForm(seat, found, posted(request), request.FILES or None)

    def apply(write: Write) -> None:
        operations.amend(write, found, form.amendments(), form.cleaned_data["picture"])

    hint = "A marked passage that you add or reword is blacked out for every reader."
    return form_dialog(request, seat, form, apply, title=found.name, button="Save", hint=hint)


@seated
def pass_on(request: HttpRequest, seat: Seat, report: str) -> HttpResponse:
    found = find(Report, seat, report)
    form = GivingForm(posted(request), seat, found)
    apply = from_form(form, operations.give if seat.is_gm else operations.pass_on, found)
    return form_dialog(request, seat, form, apply, title=found.name, button="Send a copy")


@gm_only
def black_out(request: HttpRequest, seat: Seat, report: str) -> HttpResponse:
    found = find(Report, seat, report)
    form = BlackOutForm(posted(request), found)

    def apply(write: Write) -> None:
        operations.clear_passages(write, found, form.clearances())

    hint = "Choose who can read each passage. The others get a black bar."
    return form_dialog(request, seat, form, apply, title="Black out", button="Save", hint=hint)


@require_POST
@gm_only
def expose(request: HttpRequest, seat: Seat, report: str) -> HttpResponse:
    found = find(Report, seat, report)
    return submit(request, seat, lambda write: operations.expose(write, found))
