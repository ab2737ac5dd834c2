from missions.models.missions import Mission
from missions.models.plans import Force, Plan

__all__ = ["Force", "Mission", "Plan"]
