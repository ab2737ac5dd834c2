from missions.models.dossiers import Dossier, Tie
from missions.models.forecasts import Forecast
from missions.models.missions import Mission
from missions.models.plans import Force, Plan
from missions.models.styles import BriefingStyle

__all__ = ["BriefingStyle", "Dossier", "Force", "Forecast", "Mission", "Plan", "Tie"]
