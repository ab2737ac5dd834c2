"""The GM's page for seats, and each seat's own menu."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.log.write import Write
from campaign.models import Seat
from campaign.people.seats import browsers, operations
from campaign.people.seats.access import VIEW_AS_COOKIE, gm_only, own_seat, require_gm, seated
from campaign.people.seats.forms import SeatChangeForm, SeatForm
from campaign.reading.pages import dialog, page
from campaign.reading.surroundings import SeatView
from campaign.web import addresses
from campaign.web.forms import posted
from campaign.web.submissions import form_dialog, go_to, submit


@require_safe
@gm_only
def seats_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    link = addresses.share(request, operations.invitation(seat.campaign))
    context = {
        "link": link,
        "local": addresses.is_local(link),
        "seats": seat.campaign.seats.at_the_table(),
        "owner": request.user.is_authenticated and seat.campaign.owner_id == request.user.pk,
    }
    return page(request, seat, "people/seats/table.html", context)


@require_POST
@gm_only
def renew_invitation(request: HttpRequest, seat: Seat) -> HttpResponse:
    def apply(write: Write) -> str:
        operations.renew_invitation(write)
        return reverse("seats", args=[seat.campaign.key])

    return submit(request, seat, apply)


@gm_only
def add_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SeatForm(posted(request))

    def apply(write: Write) -> None:
        data = form.cleaned_data
        operations.add_seat(write, data["name"], is_gm=data["role"] == "gm")

    hint = "Then open the seat for a link that puts it on their device."
    return form_dialog(request, seat, form, apply, title="Add a seat", button="Add", hint=hint)


@gm_only
def change_seat(request: HttpRequest, seat: Seat, other: str) -> HttpResponse:
    chosen = get_object_or_404(seat.campaign.seats.at_the_table(), key=other)
    form = SeatChangeForm(posted(request))

    def apply(write: Write) -> None:
        match form.cleaned_data["change"]:
            case "remove":
                operations.remove_seat(write, chosen)
            case change:
                operations.set_role(write, chosen, is_gm=change == "promote")

    guarded = chosen.guarded_from(seat)
    fixed = guarded or chosen == seat or chosen.owns_campaign
    context = {"other": SeatView.of(chosen), "guarded": guarded, "fixed": fixed}
    return form_dialog(request, seat, form, apply, "people/seats/seat.html", **context)


@require_POST
@gm_only
def seat_links(request: HttpRequest, seat: Seat, other: str = "") -> HttpResponse:
    """One-use links for one seat, or for every player."""
    seats = seat.campaign.seats.at_the_table()
    if other:
        chosen = [get_object_or_404(seats, key=other)]
        operations.spare_owners_seat(seat, chosen[0])
    else:
        chosen = [each for each in seats.players() if not each.guarded_from(seat)]
    links = [(each.name, operations.seat_link(each)) for each in chosen]
    shared = [(name, addresses.share(request, link)) for name, link in links]
    return dialog(request, seat, "people/seats/links.html", {"links": shared})


@require_safe
@seated
def menu(request: HttpRequest, seat: Seat) -> HttpResponse:
    held = browsers.seats_held(request).filter(campaign=seat.campaign)
    others = [SeatView.of(each) for each in held.exclude(pk=seat.pk)]
    return dialog(request, seat, "people/seats/menu.html", {"other_seats": others})


@require_POST
@seated
def choose_dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    real = request.POST.get("dice") == "real"
    mine = Seat.objects.filter(pk=seat.pk)
    return submit(request, seat, lambda write: mine.update(real_dice=real))


@require_POST
def switch_seat(request: HttpRequest, campaign: str, other: str) -> HttpResponse:
    with browsers.seats_still_held(request) as held:
        seat = get_object_or_404(held, campaign__key=campaign, key=other)
        browsers.grant(request, seat)
    response = go_to(request, reverse("gm_screen" if seat.is_gm else "my_sheet", args=[campaign]))
    response.delete_cookie(VIEW_AS_COOKIE, path=seat.campaign.get_absolute_url())
    return browsers.with_cookie(request, response)


def view_as(request: HttpRequest, campaign: str) -> HttpResponse:
    """Choose a player to view the campaign as or, naming none, go back to the GM screen."""
    seat = own_seat(request, campaign)
    require_gm(seat)
    players = seat.campaign.seats.players()
    if request.method != "POST":
        return dialog(request, seat, "people/seats/view_as.html", {"players": players})
    path = seat.campaign.get_absolute_url()
    player = next((each for each in players if each.key == request.POST.get("player")), None)
    response = redirect("my_sheet" if player else "gm_screen", campaign)
    if player:
        response.set_cookie(VIEW_AS_COOKIE, player.key, path=path, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(VIEW_AS_COOKIE, path=path)
    return response
