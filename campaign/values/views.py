"""Any value of any record: its history, and stepping, setting or typing it."""

from dataclasses import replace

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.audiences import admits, admitting
from campaign.log.write import Write
from campaign.models import Record, Seat
from campaign.models.records import split_path
from campaign.seats.access import find, find_kept, record_type_named, seated
from campaign.values import edits
from campaign.values.history import past_of
from campaign.values.kinds import Counter, Kind, Words
from campaign.web.forms import ReasonForm, posted, stamp_in, step_in
from campaign.web.pages import page
from campaign.web.submissions import form_dialog, submit
from rules.refusal import Refusal

PAGE = 40


@seated
def value(request: HttpRequest, seat: Seat, record_type: str, key: str) -> HttpResponse:
    record, path, kind = _value(request, seat, record_type, key)
    form = ReasonForm(posted(request), initial={"value": record.read(path)})
    form.fields["value"] = kind.form_field()
    # On a phone the keyboard would cover the buttons.
    form.fields["value"].widget.attrs["autofocus"] = isinstance(kind, Counter) and not kind.choices

    def apply(write: Write) -> None:
        data = form.cleaned_data
        if isinstance(kind, Counter) and not seat.is_gm and data["value"] > kind.high:
            raise Refusal(f"Only the GM can set {kind.label} above {kind.high}.", "value")
        edits.set_value(write, record, path, data["value"], data["reason"])

    changes = edits.history(record, path).filter(admitting(seat))
    if before := stamp_in(request.GET, "before"):
        changes = changes.filter(entry__stamp__lt=before)
    past = [] if form.is_valid() else [past_of(each, kind, seat) for each in changes[: PAGE + 1]]
    current, editable = record.read(path), record.editable_by(seat, path)
    if isinstance(kind, Words) and not editable:
        current = kind.as_read(current or "")
        past = [replace(each, earlier_text=kind.as_read(each.earlier_text or "")) for each in past]
    return form_dialog(
        request,
        seat,
        form,
        apply,
        "values/value.html",
        subject=record.subject,
        kind=kind,
        path=path,
        current=current,
        shown=kind.show(current),
        editable=editable,
        typed=not getattr(kind, "choices", ()) or (seat.is_gm and getattr(kind, "ceiling", None)),
        past=past[:PAGE],
        older=past[PAGE - 1].stamp if len(past) > PAGE else None,
    )


@require_POST
@seated
def step(request: HttpRequest, seat: Seat, record_type: str, key: str) -> HttpResponse:
    record, path, _ = _value(request, seat, record_type, key)
    by = step_in(request.POST)
    return submit(request, seat, lambda write: edits.step(write, record, path, by))


@require_POST
@seated
def text(request: HttpRequest, seat: Seat, record_type: str, key: str) -> HttpResponse:
    """A field that saves by itself. The page shows a refusal's text beside it."""
    record, path, kind = _value(request, seat, record_type, key)
    if not isinstance(kind, Words):
        raise Http404
    try:
        typed = kind.form_field().clean(request.POST.get("value"))
    except forms.ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    was = request.POST.get("was", "")
    try:
        response = submit(request, seat, lambda w: edits.edit_text(w, record, path, typed, was))
    except edits.Stale as stale:
        return page(request, seat, "values/conflict.html", {"theirs": stale.theirs}, status=409)
    response["Text-Digest"] = edits.digest(typed)
    return response


@require_POST
@seated
def remove(request: HttpRequest, seat: Seat, record_type: str, key: str) -> HttpResponse:
    record = find_kept(record_type_named(record_type), seat, key)
    if not record.removable:
        raise Http404

    def apply(write: Write) -> str:
        edits.remove(write, record)
        return seat.campaign.get_absolute_url() if "leave" in request.POST else ""

    return submit(request, seat, apply)


def _value(
    request: HttpRequest, seat: Seat, record_type: str, key: str
) -> tuple[Record, str, Kind]:
    record, path = find(record_type_named(record_type), seat, key), request.GET.get("path", "")
    # Secrecy first: whether a hidden sheet has some rating is itself a secret.
    kind = record.kind_of(path) if admits(record.audience_of(split_path(path)[0]), seat) else None
    if kind is None:
        raise Http404
    if request.method == "POST" and not record.editable_by(seat, path):
        raise PermissionDenied(f"{kind.label} is not yours to change.")
    return record, path, kind
