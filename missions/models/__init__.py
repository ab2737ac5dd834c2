from missions.models.missions import Mission
from missions.models.plans import Force

__all__ = ["Force", "Mission"]
