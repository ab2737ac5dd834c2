"""Rhand's way of sizing the opposition and finding when more turns up, for every game."""
