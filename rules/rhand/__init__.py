"""Rhand: Morningstar Missions. See docs/rhand.md."""
