import re
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Counter, Kind, Markdown, Words
from campaign.models import Change, Record, Seat
from campaign.models.records import R, Records
from campaign.reading.audiences import GM, TABLE
from missions.models.missions import Mission
from rules.counting import Lower
from rules.working import Line

if TYPE_CHECKING:
    from campaign.log.write import Draft


class Clocks(Records[R]):
    def visible_to(self, seat: Seat) -> models.QuerySet[R]:
        """A removed mission takes its clocks with it."""
        return super().visible_to(seat).exclude(mission__archived=True)


class Clock(Record):
    """Something that draws near in steps. Without a mission, it is the campaign's.

    Its audience is worked out, so running, putting aside or closing a mission changes no clock.
    """

    type_name = "clock"
    removable = True
    removal_told = "is removed"
    creation_discloses = True
    hidden_by = ("shown",)
    searched = ("name", "note")
    maximums = {"filled": "segments"}
    kinds = {
        "name": Words("Name", required=True),
        "segments": Counter("Segments", limits.FEWEST_SEGMENTS, limits.SEGMENTS),
        "note": Markdown("When it fills"),
    }

    mission = models.ForeignKey(Mission, models.CASCADE, null=True, related_name="clocks")
    name = models.CharField(max_length=limits.NAME)
    segments = models.PositiveIntegerField(default=6)
    filled = models.PositiveIntegerField(default=0)
    note = models.TextField(blank=True)  # for the GM, when it fills
    shown = models.BooleanField(default=False)  # to the table, while its mission is running

    objects: ClassVar[Clocks[Self]] = Clocks()

    def get_absolute_url(self) -> str:
        if self.mission and not self.in_play:
            return reverse("shelved", args=[self.campaign.key, self.mission.key], fragment="clocks")
        return reverse("home", args=[self.campaign.key], fragment="clocks")

    @property
    def subject(self) -> str:
        return self.name

    @property
    def subject_key(self) -> str:
        return self.mission.key if self.mission else self.key

    @property
    def in_play(self) -> bool:
        return self.mission is None or self.mission.key == self.campaign.state.mission

    @property
    def quiet_edits(self) -> bool:
        return not self.in_play

    @property
    def reading(self) -> str:
        return f"{self.filled} of {self.segments}"

    @property
    def steps(self) -> list[str]:
        """What happens at each segment, if its note is a numbered list with a line for each."""
        lines = [re.fullmatch(r"\d+[.)] +(.+)", each) for each in self.note.strip().split("\n")]
        steps = [each[1] for each in lines if each]
        return steps if len(steps) == len(lines) == self.segments else []

    def audience_of(self, field: str = "") -> str:
        return TABLE if self.shown and self.in_play and field not in ("note", "mission") else GM

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        running = models.Q(mission__key=models.F("campaign__state__mission"))
        return models.Q(shown=True) & (models.Q(mission=None) | running)

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        steps = self.steps if seat.is_gm else []
        return super().shown_to(seat) | {
            "stepped": bool(steps),
            "step": "".join(steps[: self.filled][-1:]),
            "full": self.filled >= self.segments,
            "spokes": tuple(360 * each // self.segments for each in range(self.segments)),
            "lasting": seat.is_gm and self.mission_id is None,
        }

    def kind_of(self, path: str) -> Kind | None:
        if path == "filled":  # the ceiling lets an undo put it back before the segments
            return Counter("Filled", high=self.segments, ceiling=limits.SEGMENTS)
        return super().kind_of(path)

    def recalled_by(self) -> str:
        """Putting its mission aside withdraws nothing."""
        return TABLE if self.shown else GM

    def disclosed_by(self, change: Change) -> bool:
        return change.entry.event == "clock.shown" or super().disclosed_by(change)

    def after_edit(self, draft: "Draft", path: str, before: Any, after: Any) -> None:
        # For new segments even if it changes nothing now, so that an undo replays it.
        if path == "segments" or (path == "filled" and after > self.segments):
            draft.untold().count(self, "filled", Lower(self.segments))
        if path == "filled" and after == self.segments and self.note:
            draft.say(Line(self.note, role="markdown"), GM)
