"""A chase and what has moved its gap. The gap itself is worked out from them."""

from collections.abc import Iterable

from django.db import models

from campaign import limits
from campaign.models import Campaign, Entry, Record
from rules.chases import Gap


class Chase(Record):
    """It keeps the house rules that it began with. It is archived only by undoing its start."""

    type_name = "chase"

    name = models.CharField(max_length=limits.NAME)
    fleeing = models.BooleanField(default=True)  # or the team pursues
    roll = models.JSONField(default=dict)  # the inputs of the roll that agents are offered
    start = models.PositiveIntegerField()
    away = models.PositiveIntegerField()
    gain = models.PositiveIntegerField()
    loss = models.PositiveIntegerField()
    # Only the GM ends it. Until then a point or a ruling may still change the deciding roll.
    over = models.BooleanField(default=False)

    @property
    def subject(self) -> str:
        return self.name

    @classmethod
    def under_way(cls, campaign: Campaign) -> "models.QuerySet[Chase]":
        """There is at most one."""
        return cls.objects.filter(campaign=campaign, archived=False, over=False)

    def gap(self) -> Gap:
        return self.gap_after(self.legs.select_related("roll"))

    def gap_after(self, legs: Iterable["Leg"]) -> Gap:
        gap = Gap(self.start, self.away, self.fleeing)
        for leg in legs:
            # A ruling may undo a roll, and so archive its leg, only to give it another result.
            if leg.roll:
                gap = gap.after_roll(leg.roll.passed, self.gain, self.loss)
            elif not leg.archived:
                gap = gap.moved(leg.by)
        return gap


class Leg(Record):
    """A roll in a chase, which counts as it now stands, or else a move by the GM's hand."""

    type_name = "chase_leg"

    chase = models.ForeignKey(Chase, models.CASCADE, related_name="legs")
    roll = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")
    by = models.IntegerField(default=0)

    @property
    def subject(self) -> str:
        return self.chase.name
