from missions.models.dossiers import Dossier, Tie
from missions.models.forecasts import Forecast
from missions.models.missions import Mission
from missions.models.orders import Order
from missions.models.plans import Force, Plan
from missions.models.reports import Copy, Report
from missions.models.styles import BriefingStyle

__all__ = [
    "BriefingStyle",
    "Copy",
    "Dossier",
    "Force",
    "Forecast",
    "Mission",
    "Order",
    "Plan",
    "Report",
    "Tie",
]
