from typing import Any

from django.db import models

from campaign.models.campaigns import Campaign
from campaign.models.records import Record
from campaign.reading.audiences import GM


def no_tables() -> dict[str, Any]:
    return {"version": 1}


class HouseRules(Record):
    """The tables that a GM has changed, each whole. The game's defaults stand for the rest."""

    type_name = "house_rules"
    subject = "House rules"
    cumulative = ("tables", "secret_tables")

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="house")
    tables = models.JSONField(default=no_tables)
    secret_tables = models.JSONField(default=no_tables)

    class Meta(Record.Meta):
        verbose_name_plural = "house rules"

    @property
    def changed(self) -> dict[str, Any]:
        both = self.tables | self.secret_tables
        return {name: table for name, table in both.items() if name != "version"}

    def audience_of(self, field: str = "") -> str:
        return GM if field == "secret_tables" else self.audience
