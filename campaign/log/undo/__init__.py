"""Undo changes which entries stand, and puts each value where the standing ones would leave it."""

from campaign.log.undo.operations import undo, undoing
from campaign.log.undo.reversals import Contested, Reversal

__all__ = ["Contested", "Reversal", "undo", "undoing"]
