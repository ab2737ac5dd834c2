from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Markdown, OneOf, Words
from campaign.models import Change, Record, Revealable, Seat
from campaign.reading.audiences import GM, TABLE, admits, widest
from campaign.texts.titles import title_of
from missions.models.dossiers import Dossier

if TYPE_CHECKING:
    from campaign.log.write import Draft
    from missions.models.clues import Clue

GRADES = (
    ("A", "A: reliable"),
    ("B", "B: usually reliable"),
    ("C", "C: fairly reliable"),
    ("D", "D: doubtful"),
    ("E", "E: unreliable"),
    ("F", "F: untested"),
)
USUAL_GRADE = "C"


class Report(Revealable):
    """The GM's original. A player knows of it only by holding a copy."""

    type_name = "report"
    searched = ("title", "text", "source")
    seen_through = ("copies", "about")
    removable = True
    removed_as = "withdrawn"
    listed_at = "reports"
    removal_told = "is withdrawn"
    hidden_by = ("archived",)
    kinds = {
        "title": Words("Title"),
        "text": Markdown("Report", bars=True),
        "source": Words("Source"),
        "grade": OneOf("Reliability", GRADES),
        "false": OneOf("Truth", ((False, "true"), (True, "false"))),
    }

    title = models.CharField(max_length=limits.NAME, blank=True)  # see `name`
    text = models.TextField(blank=True)  # with its passages marked
    source = models.CharField(max_length=limits.NAME, blank=True)
    grade = models.CharField(max_length=1, choices=GRADES, default=USUAL_GRADE)
    about = models.ForeignKey(Dossier, models.SET_NULL, null=True, related_name="reports")
    false = models.BooleanField(default=False)
    exposed = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.campaign.key, self.key])

    @property
    def name(self) -> str:
        """With no title, as a clue has none, it goes by the first words that any reader sees."""
        return self.title or title_of(self.text) or "A report"

    @property
    def subject(self) -> str:
        return self.name

    @property
    def ungiven_clue(self) -> "Clue | None":
        """Until a player holds it, a clue belongs to its mission and is not listed as a report."""
        return None if self.held else getattr(self, "clue", None)

    @classmethod
    def on_file(cls) -> models.Q:
        """Those with no `ungiven_clue`."""
        copies = Copy.objects.filter(report=models.OuterRef("pk"), archived=False)
        return models.Q(clue=None) | models.Q(models.Exists(copies))

    @property
    def subject_key(self) -> str:
        """A mission's page lists, and can undo, the entries that name it."""
        clue = self.ungiven_clue if self.pk else None
        return clue.subject_key if clue else self.key

    @property
    def quiet_edits(self) -> bool:
        return bool(self.pk and (clue := self.ungiven_clue) and clue.quiet_edits)

    def found_as(self, seat: Seat) -> str:
        return self.name if self.title or self.held else f"Clue: {self.name}"

    def found_at(self, field: str) -> str:
        if clue := self.ungiven_clue:
            return "" if clue.gone else clue.get_absolute_url()
        return self.get_absolute_url()

    @property
    def stamped_false(self) -> bool:
        """An undo can make a report true again and leave its exposure standing."""
        return self.exposed and self.false

    @property
    def held(self) -> list["Copy"]:
        return [each for each in self.copies.all() if not each.archived]

    def held_by(self, seat: Seat) -> list["Copy"]:
        return [each for each in self.held if each.reader_id == seat.pk]

    def cleared_for(self, reader: Seat) -> set[str]:
        return {key for key, audience in self.clearances().items() if admits(audience, reader)}

    def marked_passages(self) -> list[str]:
        """The keys of those between double bars."""
        return [key for key, passage in self.passages_of("text").items() if passage.barred]

    def readers_of(self, field: str) -> str:
        return self.audience_of()

    def audience_of(self, field: str = "") -> str:
        """Fields and their histories are the GM's. Readers get theirs from `view` alone."""
        return GM if field else widest(*(each.audience for each in self.held))

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        return models.Q(pk__in=Copy.objects.visible_to(player).values("report"))

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        about = self.about.view(seat) if self.about and not self.about.archived else None
        shown = super().shown_to(seat) | {"about": about, "exposed": self.stamped_false}
        shown["title"] = self.name
        # A clue is typed as one line, and must not be called "fairly reliable" unasked.
        shown["graded"] = bool(self.title or self.source or self.grade != USUAL_GRADE)
        # Over its text, a name that is made of its first words would be read twice.
        shown["heading"] = self.title or ("Report" if shown["graded"] else "Clue")
        if seat.is_gm:
            return shown
        printed = ("key", "source", "grade")
        shown |= {name: getattr(self, name) for name in printed}
        return shown | {
            "grade_label": self.get_grade_display(),
            "text": self.text_for("text", seat),
            "false": self.stamped_false,
            "at": self.held_by(seat)[0].at,
        }

    def thumbnail_for(self, seat: Seat) -> str:
        return self.attachments.model.thumbnail_on(self, seat)

    def after_edit(self, draft: "Draft", path: str, before: Any, after: Any) -> None:
        if self.markdown_at(path):
            self.attachments.model.hold_back(draft, self)

    def recalled_by(self) -> str:
        """That the team found a clue is news for a later player too, though they have no copy."""
        clue = getattr(self, "clue", None)
        return TABLE if clue and clue.team_has_it and not self.archived else super().recalled_by()

    def disclosed_by(self, change: Change) -> bool:
        return change.path == "exposed" or super().disclosed_by(change)


class Copy(Record):
    """One delivery. A seat can get a report twice, so a giver never learns that it had one."""

    type_name = "report_copy"
    creation_discloses = True
    hidden_by = ("archived",)
    delivers = "report"

    report = models.ForeignKey(Report, models.CASCADE, related_name="copies")
    reader = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    giver = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player

    class Meta(Record.Meta):
        verbose_name_plural = "copies"

    @property
    def subject(self) -> str:
        return self.report.name

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        return super().shown_to(seat) | {"giver": self.giver.name if self.giver else ""}
