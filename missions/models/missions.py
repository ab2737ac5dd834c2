import re
from typing import Any

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.keys import KEY_LENGTH
from campaign.log.values.kinds import Markdown, Words
from campaign.models import Change, Revealable, Seat
from campaign.reading.audiences import GM, TABLE, admits
from rules.figures import Phase
from rules.planner.clock import MissionType

UNBRIEFED = "An eyes-only mission"  # its name, to those who have only its recap
MISSION_PHASES = [phase for phase in Phase if phase != Phase.NO_MISSION]


def codename_in(title: str) -> str:
    """A GM may type "Nightjar" or "Operation Nightjar". Pages add the word themselves."""
    return re.sub(r"^\s*operation[\s:]+(?=\S)", "", title, flags=re.IGNORECASE)


def operation_named(title: str) -> str:
    return f"Operation {codename_in(title) or 'Untitled'}"


class Title(Words):
    def tell(self, before: str, after: str) -> str:
        return f"is now called {operation_named(after)}" if after else "has no title"


PASSAGES: dict[str, Words] = {
    "title": Title("Operation"),
    "place": Words("Where"),
    "deadline": Words("By when"),
    "drop": Words("Drop point"),
    "tape": Markdown("The Tape"),
    "objective": Markdown("Objective"),
    "setback": Markdown("Setback"),
    "truth": Markdown("The truth"),
    "obstacles": Markdown("Obstacles"),
}
_GM_ONLY = (
    *("truth", "obstacles", "notes", "cast", "facts", "locked", "kind", "risk", "terrain"),
    *("started", "put_aside_in", "scene", "villain_escaped"),
)
_TOLD_AFTERWARDS = ("", "key", "ended", "outcome", "recap")  # "" is that there was a mission


class Outcome(models.TextChoices):
    SUCCESS = "success", "Success"
    PARTIAL = "partial", "Partly done"
    FAILURE = "failure", "Failure"


class Mission(Revealable):
    """A mission with its briefing.

    Its audience is those who have the briefing. A recap is for the whole table all the same.
    """

    type_name = "mission"
    subject = "Briefing"
    listed_at = "shelf"
    searched = (*PASSAGES, "notes", "cast", "recap")
    cumulative = ("facts",)
    kinds = {
        **PASSAGES,
        "notes": Markdown("Notes"),
        "cast": Markdown("Cast"),
        "recap": Markdown("Recap"),
    }

    title = models.CharField(max_length=limits.NAME, blank=True)
    place = models.CharField(max_length=limits.NAME, blank=True)
    deadline = models.CharField(max_length=limits.NAME, blank=True)
    drop = models.CharField(max_length=limits.NAME, blank=True)
    tape = models.TextField(blank=True)
    objective = models.TextField(blank=True)
    setback = models.TextField(blank=True)
    setback_sprung = models.BooleanField(default=False)
    truth = models.TextField(blank=True)
    obstacles = models.TextField(blank=True)
    facts = models.JSONField(default=dict)  # what the briefing was written from
    locked = models.JSONField(default=dict)  # True, by the name of each fact that rerolls keep
    leader = models.CharField(max_length=KEY_LENGTH, blank=True)  # an agent's key
    notes = models.TextField(blank=True)  # the GM's, for what belongs to no scene
    cast = models.TextField(blank=True)  # a list of [[links]], each perhaps with a few words
    # In play
    started = models.BigIntegerField(null=True)  # the stamp of its first "Run it"
    put_aside_in = models.CharField(max_length=20, blank=True)  # the phase that it resumes in
    scene = models.CharField(max_length=KEY_LENGTH, blank=True)  # the key of the current one
    # What the planner starts from
    team = models.TextField(blank=True)  # the keys of the agents deployed, with spaces between
    kind = models.CharField(max_length=40, blank=True)  # if its type has checks of its own
    risk = models.PositiveIntegerField(default=3)
    terrain = models.CharField(max_length=limits.NAME, blank=True)
    # From the debrief
    ended = models.BigIntegerField(null=True)  # a stamp
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    villain_escaped = models.BooleanField(default=False)
    recap = models.TextField(blank=True)

    def get_absolute_url(self) -> str:
        return reverse("shelved", args=[self.campaign.key, self.key])

    @property
    def name(self) -> str:
        return operation_named(self.title)

    @property
    def running(self) -> bool:
        return self.key == self.campaign.state.mission

    @property
    def quiet_edits(self) -> bool:
        return not self.running and self.ended is None

    @property
    def is_draft(self) -> bool:
        """The writer may still change its briefing."""
        return self.audience == GM and self.ended is None

    @property
    def recapped(self) -> bool:
        return self.ended is not None and bool(self.recap)

    def found_as(self, seat: Seat) -> str:
        return self.title or self.subject if admits(self.audience_of("title"), seat) else UNBRIEFED

    def found_at(self, field: str) -> str:
        if field == "cast":
            return reverse("cast", args=[self.campaign.key, self.key])
        if self.running:
            return reverse("mission", args=[self.campaign.key])
        return self.get_absolute_url()

    @property
    def mission_type(self) -> MissionType:
        """A type that the clock does not know has no checks of its own."""
        return next((each for each in MissionType if each == self.kind), MissionType.OTHER)

    @property
    def phases(self) -> list[Phase]:
        """A Special Action Squad is dropped straight into the fight."""
        hurried = self.kind == MissionType.SPECIAL_ACTION_SQUAD
        return [each for each in MISSION_PHASES if not (hurried and each == Phase.PREP_TIME)]

    def audience_of(self, field: str = "") -> str:
        if self.recapped and field in _TOLD_AFTERWARDS:
            return TABLE
        secret = field in _GM_ONLY or (field == "setback" and not self.setback_sprung)
        return GM if secret else self.audience

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        return super().visibility(player) | (models.Q(ended__isnull=False) & ~models.Q(recap=""))

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        briefed = admits(self.audience, seat)
        return super().shown_to(seat) | {
            "briefed": briefed,
            "put_aside": briefed and bool(self.put_aside_in),
            "name": self.name if briefed else UNBRIEFED,
            "codename": codename_in(self.title) if briefed else "",
        }

    def disclosed_by(self, change: Change) -> bool:
        return change.path == "setback_sprung" or super().disclosed_by(change)
