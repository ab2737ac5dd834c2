from django.db import models

from campaign.models import Campaign, Record


class BriefingStyle(Record):
    """How a campaign likes its briefings. One that has never chosen has no record."""

    type_name = "briefing_style"
    subject = "Briefings"
    always_secret = True

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    tone = models.CharField(max_length=40)
    struck = models.JSONField(default=list)  # subjects that no briefing may touch

    @classmethod
    def of(cls, campaign: Campaign) -> "BriefingStyle":
        """Archived or not: undoing the first choice also puts the defaults back."""
        return cls.objects.filter(campaign=campaign).first() or cls(tone=campaign.game.tone)
