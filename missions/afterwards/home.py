"""The campaign's home: what someone needs who has been away for three weeks."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.calendar.groups import sessions_of
from campaign.log.cards import Card, card, log_of
from campaign.models import Entry, Seat
from campaign.people.seats.access import seated
from campaign.reading.pages import page
from characters.sheets.profiles import Profile, roster
from missions.models import Mission
from missions.running.regions import mission_context

NEWS = 5


@require_safe
@seated
def home(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    names = dict(campaign.seats.values_list("key", "name"))
    closed = Mission.objects.visible_to(seat)
    last = closed.exclude(ended=None).order_by("ended").last()
    context = mission_context(seat) | roster(seat)
    context |= {
        "sessions": [(s, [names[key] for key in s.present.split()]) for s in sessions_of(seat)],
        "last_mission": last.view(seat) if last else None,
        "news": [] if seat.is_gm else _news(seat, context["agents"]),
    }
    return page(request, seat, "afterwards/home.html", context)


def _news(seat: Seat, agents: list[Profile]) -> list[Card]:
    """What has touched this seat's agents, or been told to it, since it last did anything."""
    last = Entry.objects.visible_to(seat).filter(seat=seat).order_by("stamp").only("stamp").last()
    concerns = Q(audience__contains=seat.key)
    for who in agents:
        if who.kept:
            concerns |= Q(involves__contains=who.key) | Q(subjects__startswith=who.key)
    entries = log_of(seat).filter(concerns, stamp__gt=last.stamp if last else 0, undone=False)
    return [card(each, seat) for each in entries.exclude(seat=seat)[:NEWS]]
