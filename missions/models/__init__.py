from missions.models.attachments import Attachment, Pin, Showing
from missions.models.covers import Connection, Cover, Prop, Trial
from missions.models.dossiers import Dossier, Tie
from missions.models.forecasts import Forecast
from missions.models.heat import Countermove, Heat
from missions.models.links import TextLink
from missions.models.messages import Message
from missions.models.missions import Mission
from missions.models.plans import Force, Plan
from missions.models.reports import Copy, Report
from missions.models.styles import BriefingStyle
from missions.models.vaults import ImportedFile, NotesImport, Origin

__all__ = [
    "Attachment",
    "BriefingStyle",
    "Connection",
    "Copy",
    "Countermove",
    "Cover",
    "Dossier",
    "Force",
    "Forecast",
    "Heat",
    "ImportedFile",
    "Message",
    "Mission",
    "NotesImport",
    "Origin",
    "Pin",
    "Plan",
    "Prop",
    "Report",
    "Showing",
    "TextLink",
    "Tie",
    "Trial",
]
