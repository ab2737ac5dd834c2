from missions.models.forecasts import Forecast
from missions.models.missions import Mission
from missions.models.plans import Force, Plan

__all__ = ["Force", "Forecast", "Mission", "Plan"]
