"""The parts of other pages that show reports: on a dossier, and as slips that arrive."""

from campaign.log.cards import card, log_of
from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.files.notices import SLIPS
from missions.files.reports.projections import readings, reports_of
from missions.models import Copy, Dossier, Order, Report

REPORTS = (Report, Copy, Dossier)


@region("files/reports/on_subject.html", reads=REPORTS)
def reports_on(seat: Seat, dossier: str) -> Context:
    reports = reports_of(seat).filter(about__key=dossier)
    return {"dossier": dossier, "readings": readings(reports, seat)}


@region("files/reports/arrivals.html", reads=(Report, Copy, Order))
def arrivals(seat: Seat) -> Context:
    """The latest report and envelope. Only the browser knows which have been opened."""
    sent = log_of(seat).filter(undone=False).exclude(seat=seat)
    if seat.is_gm:
        sent = sent.filter(seat__is_gm=False)
    # One query for each event, so that the index gives its latest without a sort.
    events = ["envelope.sent"] if seat.is_gm else SLIPS
    found = filter(None, (sent.filter(event=event).first() for event in events))
    latest = {SLIPS[each.event]: each for each in sorted(found, key=lambda each: each.stamp)}
    cards = (card(entry, seat) for entry in latest.values())
    return {"arrivals": sorted(cards, key=lambda each: -each.stamp)}
