from datetime import datetime
from typing import Any

from django.db import models
from django.urls import reverse

from campaign.keys import moment
from campaign.log.values.kinds import Markdown
from campaign.models.passages import Revealable
from campaign.models.seats import Seat


class GameSession(Revealable):
    """An evening of play. It holds the entries whose stamps lie between its two."""

    type_name = "game_session"
    searched = ("note",)
    kinds = {"note": Markdown("Where we stopped")}

    number = models.PositiveIntegerField()
    began = models.BigIntegerField()
    ended = models.BigIntegerField(null=True)
    present = models.TextField(blank=True)  # the keys of the seats, with spaces between
    note = models.TextField(blank=True)

    @property
    def subject(self) -> str:
        return f"Session {self.number}"

    @property
    def at(self) -> datetime:
        return moment(self.began)

    def found_at(self, field: str) -> str:
        log = reverse("log", args=[self.campaign.key])
        return f"{log}?before={self.ended + 1}" if self.ended else log

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        return super().shown_to(seat) | {"name": self.subject}
