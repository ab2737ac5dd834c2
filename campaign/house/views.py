from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.house import operations
from campaign.house.forms import GridForm, RowForm, TableForm
from campaign.house.tables import HouseTable, describe, tables_of
from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats.access import gm_only
from campaign.reading.pages import page
from campaign.web.forms import PreviewForm, posted
from campaign.web.submissions import form_dialog, submit
from rules.house import row_named


@require_safe
@gm_only
def house_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    tables = list(tables_of(seat.campaign.game).values())
    listed = [each for each in tables if not each.is_switch and each.in_use]
    context = {
        "switches": [each for each in tables if each.is_switch],
        "groups": {
            seat.campaign.game.title: [each for each in listed if not each.shared],
            "In every game": [each for each in listed if each.shared],
        },
        "any_changed": any(each.changed and not each.is_switch for each in tables),
    }
    return page(request, seat, "house/page.html", context)


@gm_only
def table(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """A listing is a page of rows. Any other table is one dialog."""
    chosen = _table(seat, name)
    if chosen.is_listing:
        rows = [(row.name, describe(row), row not in chosen.default) for row in chosen.rows]
        return page(request, seat, "house/listing.html", {"table": chosen, "rows": rows})
    form = (GridForm if chosen.is_grid else TableForm)(posted(request), chosen)
    return form_dialog(
        request,
        seat,
        form,
        lambda write: operations.set_table(write, name, form.read()),
        "house/table.html",
        table=chosen,
    )


@gm_only
def row(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """The row named in the query, or a new one."""
    chosen, was = _table(seat, name), request.GET.get("name", "")
    if not chosen.is_listing:
        raise Http404
    if request.method == "POST" and "remove" in request.GET:
        return submit(request, seat, lambda write: operations.remove_row(write, name, was))
    old = row_named(chosen.rows, was)
    form = RowForm(posted(request), chosen, old)

    def apply(write: Write) -> None:
        operations.save_row(write, name, was, form.read())

    return form_dialog(request, seat, form, apply, "house/row.html", table=chosen, row=old)


@require_POST
@gm_only
def reset(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    chosen = _table(seat, name)
    return submit(request, seat, lambda write: operations.reset_tables(write, [chosen.name]))


@gm_only
def reset_all(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The switches stay as they are."""
    every = tables_of(seat.campaign.game).values()
    changed = {each.name: each.title for each in every if each.changed and not each.is_switch}
    return form_dialog(
        request,
        seat,
        PreviewForm(posted(request), changed.values()),
        lambda write: operations.reset_tables(write, changed),
        title="Reset the house rules",
        button="Reset them",
        hint="These go back to their defaults. Each can be undone from the log.",
    )


def _table(seat: Seat, name: str) -> HouseTable:
    tables = tables_of(seat.campaign.game)
    if name not in tables:
        raise Http404
    return tables[name]
