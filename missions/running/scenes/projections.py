"""Which scene a mission is in."""

from collections.abc import Sequence

from missions.models import Mission, Scene


def current_among(scenes: Sequence[Scene], mission: Mission) -> Scene | None:
    """The one that the GM went to, or else the first that is not done, or else the last."""
    chosen = (each for each in scenes if each.key == mission.scene)
    ahead = (each for each in scenes if not each.done)
    return next(chosen, None) or next(ahead, None) or (scenes[-1] if scenes else None)
