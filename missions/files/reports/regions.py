"""The parts of other pages that show reports."""

from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.files.reports.projections import readings, reports_of
from missions.models import Attachment, Clue, Copy, Dossier, Mission, Report, Scene

REPORTS = (Report, Copy, Dossier, Attachment)
PAPERS = (*REPORTS, Clue, Scene, Mission)  # for a report in full, which may be a clue


@region("files/reports/on_subject.html", reads=REPORTS)
def reports_on(seat: Seat, dossier: str) -> Context:
    reports = reports_of(seat).filter(about__key=dossier)
    return {"dossier": dossier, "readings": readings(reports, seat)}
