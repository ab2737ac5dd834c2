from collections.abc import Collection
from functools import cached_property
from typing import Any, Self

from django.db import models

from campaign import limits
from campaign.keys import KEY_LENGTH
from campaign.log.values.kinds import Kind, Words
from campaign.models.campaigns import Campaign
from campaign.models.records import Record
from campaign.models.seats import Seat
from campaign.reading.audiences import GM, TABLE, admits, admitting, narrowest


def empty_working() -> dict[str, Any]:
    return {"version": 1, "lines": [], "offers": [], "again": None}


def is_label(subject: str, deed: str) -> bool:
    """A deed that is no verb has a colon before it: "Vera: Pistol ammo 13 to 12"."""
    return bool(subject) and (deed[:1].isupper() or deed[:1].isdigit())


class Entry(Record):
    """One thing that happened. It is a record itself, so a ruling on it can be undone too."""

    class Sort(models.TextChoices):
        EDIT = "edit"
        ROLL = "roll"
        UNDO = "undo"
        REDO = "redo"
        NOTICE = "notice"  # about seats or jobs, which are not undone

    type_name = "entry"
    cumulative = ("ruling",)
    searched = ("subject", "headline", "reason", "verdict", "ruling")  # and its lines and changes

    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    sort = models.CharField(max_length=10, choices=Sort, default=Sort.EDIT)
    event = models.CharField(max_length=60)  # "fight.started"
    subjects = models.TextField(blank=True)  # the keys of what it is about, the main one first
    subject = models.TextField(blank=True)
    headline = models.TextField()
    reason = models.TextField(blank=True)
    # Lines, each with its audience; the offers on its card; and how to do the same again.
    # `campaign.storage.archives.shapes.Working` has all that it may hold.
    working = models.JSONField(default=empty_working)
    verdict = models.CharField(max_length=limits.NAME, blank=True)
    ruling = models.CharField(max_length=limits.NAME, blank=True)  # stands in for the verdict
    passed_as_rolled = models.BooleanField(null=True)  # null unless it could succeed or fail
    result_audience = models.TextField(default=TABLE)
    keepers = models.TextField(default=GM)  # the audience that may take its offers
    actor = models.CharField(max_length=KEY_LENGTH, blank=True)
    involves = models.TextField(blank=True)  # the keys of the characters in an action
    cause = models.CharField(max_length=KEY_LENGTH, blank=True)  # the entry that set this one off
    tap = models.BigIntegerField(default=0)  # the stamp of the first entry of the same write
    quiet = models.BooleanField(default=False)  # in histories, but not in the log
    undone = models.BooleanField(default=False)
    story_day = models.PositiveIntegerField(null=True)  # see `campaign.calendar.dates`

    class Meta(Record.Meta):
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "stamp"], name="entry_order"),
            models.Index(fields=["campaign", "cause"], name="entry_followers"),
            models.Index(fields=["campaign", "tap"], name="entry_tap"),
            models.Index(fields=["campaign", "event", "stamp"], name="entry_event"),
        ]

    def __str__(self) -> str:
        colon = ":" if is_label(self.subject, self.headline) else ""
        return f"{self.subject}{colon} {self.headline}".strip()

    @cached_property
    def told(self) -> list["Change"]:
        return list(self.changes.all())

    @property
    def subject_key(self) -> str:
        return self.subjects[:KEY_LENGTH]

    @property
    def passed(self) -> bool | None:
        """Whether it now counts as a success. None for a ruling that is none of its offers."""
        for offer in self.working["offers"]:
            # Some rulings undo the roll in order to replace it, and those still count.
            if offer["ruling"] == self.ruling and (offer["undoes"] or not self.undone):
                passed: bool | None = offer.get("passed")
                return passed
        stands = not self.undone and self.ruling in ("", self.verdict)
        return self.passed_as_rolled if stands else None

    def edits(self, change: "Change") -> bool:
        """Whether this is an edit by hand of that very value, and not of one that led to it."""
        return self.working.get("edited") == change.path and change.record_key in self.subjects

    @property
    def reverses(self) -> bool:
        """Whether it is an undo or a redo, whose changes should set nothing off."""
        return self.sort in (self.Sort.UNDO, self.Sort.REDO)

    def audience_of(self, field: str = "") -> str:
        if field in ("working", "keepers", "result_audience", "actor", "involves", "subjects"):
            return GM  # a card shows each seat its share of these
        if field in ("verdict", "ruling", "passed_as_rolled"):
            return narrowest(self.audience, self.result_audience)
        return self.audience

    def kind_of(self, path: str) -> Kind | None:
        return Words("Ruling") if path == "ruling" and self.sort == self.Sort.ROLL else None

    def undoable_at(self, path: str, seat: Seat) -> bool:
        return admits(self.keepers, seat)

    def undoable_by(self, seat: Seat) -> bool:
        """A redo is taken back by undoing the first entry again, so nothing applies twice."""
        if self.undone or self.sort in (self.Sort.NOTICE, self.Sort.REDO):
            return False
        return seat.is_gm or (self.seat_id == seat.pk and self.sort != self.Sort.ROLL)


class Changes(models.QuerySet["Change"]):
    def to(self, campaign_id: int, keys: Collection[str], *paths: str) -> Self:
        """Oldest first. One index gives them, so no database needs statistics to be quick."""
        chosen = self.filter(campaign_id=campaign_id, record_key__in=keys, path__in=paths)
        return chosen.order_by("stamp", "pk")

    def removals(self, campaign_id: int, keys: Collection[str]) -> Self:
        """The standing changes that archived these records. Undoing a creation is not one."""
        changes = self.to(campaign_id, keys, "archived").meant()
        return changes.filter(verb=Change.Verb.ARCHIVE, after=True, entry__undone=False)

    def visible_to(self, seat: Seat) -> Self:
        """Each keeps the audience that its value had at the time."""
        return self.filter(admitting(seat), campaign_id=seat.campaign_id)

    def meant(self) -> Self:
        """The changes that a replay reads. An undo's changes only record a replay's result."""
        reversing = (Entry.Sort.UNDO, Entry.Sort.REDO)
        return self.exclude(entry__sort__in=reversing).exclude(verb=Change.Verb.ASIDE)


class Change(models.Model):
    """One value, before and after. Creating and archiving both change the path "archived"."""

    class Verb(models.TextChoices):
        ADD = "add"
        SET = "set"
        CREATE = "create"
        ARCHIVE = "archive"
        ASIDE = "aside"  # a version of a text that clashed with another, and is only kept

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    stamp = models.BigIntegerField()  # the entries of one write may take turns with a value
    verb = models.CharField(max_length=10, choices=Verb)
    record_type = models.CharField(max_length=40)
    record_key = models.CharField(max_length=KEY_LENGTH)
    path = models.TextField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    meant = models.JSONField(null=True)  # if it was counted: a `rules.counting.Count`
    # It did nothing, like the refill of a full pool. Only a replay reads it.
    idle = models.BooleanField(default=False)
    text = models.TextField(blank=True)  # "Ammo 16 to 15"
    audience = models.TextField()

    objects = Changes.as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "record_key", "stamp"], name="change_order")]

    def __str__(self) -> str:
        return self.text
