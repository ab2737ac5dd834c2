from typing import TYPE_CHECKING

from django.db import models

from campaign.models.records import Record
from campaign.reading.audiences import widest

if TYPE_CHECKING:
    from campaign.models.log import Change


class Revealable(Record):
    """A record in whose texts the GM can reveal secret passages."""

    # {a passage's key: {"table" or a seat's key: True}}. Each is a value of its own in the log,
    # so one reveal can be undone without the others.
    cleared = models.JSONField(default=dict)

    class Meta(Record.Meta):
        abstract = True

    def readers_of(self, field: str) -> str:
        return self.audience_of(field)

    def clearances(self) -> dict[str, str]:
        return {key: widest(*readers) for key, readers in self.cleared.items() if readers}

    def disclosed_by(self, change: "Change") -> bool:
        revealed = change.path.startswith("cleared/") and change.after and not change.before
        return bool(revealed) or super().disclosed_by(change)
