"""Rhand: Morningstar Missions. See docs/rhand.md."""

from rules.planner import build_force, encounter_odds

__all__ = ["build_force", "encounter_odds"]
