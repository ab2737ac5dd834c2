"""Rhand's way of sizing the opposition and finding when more turns up, for every game."""

from rules.planner.forces import build_force, encounter_odds

__all__ = ["build_force", "encounter_odds"]
