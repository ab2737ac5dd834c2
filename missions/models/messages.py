from typing import Any

from django.db import models
from django.urls import reverse

from campaign.log.values.kinds import Markdown
from campaign.models import Record, Seat
from campaign.reading.audiences import GM


class Message(Record):
    """One message on the private line between a seat and the GM."""

    class Sort(models.TextChoices):
        FROM_GM = "from_gm"
        TO_GM = "to_gm"
        LOYALTY = "loyalty"  # from the GM; the latest stands
        DECOY = "decoy"  # from the GM, to cover for a message to someone else

    type_name = "message"
    subject = "Sealed envelope"
    searched = ("text",)
    seen_through = ("seat",)
    creation_discloses = True
    opens_in_dialog = True
    kinds = {"text": Markdown("Message")}

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    sort = models.CharField(max_length=10, choices=Sort)
    text = models.TextField()
    opened = models.BooleanField(default=False)  # not logged, so no undo makes it unread again

    class Meta(Record.Meta):
        indexes = [
            models.Index(
                fields=["campaign"],
                condition=models.Q(opened=False, archived=False),
                name="message_unread",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("line", args=[self.campaign.key, self.seat.key])

    @classmethod
    def addressed_to(cls, seat: Seat) -> models.Q:
        """Among those that the seat may see. All GMs are one end of every line."""
        to_gm = models.Q(sort=cls.Sort.TO_GM)
        return to_gm if seat.is_gm else ~to_gm

    def audience_of(self, field: str = "") -> str:
        return GM if field == "opened" and self.sort == self.Sort.TO_GM else self.audience

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        return super().shown_to(seat) | {"own": self._is_from(seat)}

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or (self.sort == self.Sort.TO_GM and self.seat_id == seat.pk)

    def editable_by(self, seat: Seat, path: str) -> bool:
        return False  # once sent, it can only be undone

    def found_as(self, seat: Seat) -> str:
        """Whom it is from or to, and never what sort it is: a slip shows this to onlookers."""
        way = "To" if self._is_from(seat) else "From"
        return f"{way} {self.seat if seat.is_gm else 'the GM'}"

    def found_at(self, field: str) -> str:
        """A search hit leads to the page of its line that ends with it."""
        return self.get_absolute_url() + (f"?before={self.stamp + 1}" if field else "")

    def _is_from(self, seat: Seat) -> bool:
        return (self.sort == self.Sort.TO_GM) != seat.is_gm
