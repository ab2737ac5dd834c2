from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Markdown, OneOf, Words
from campaign.models import Change, Record, Revealable, Seat
from campaign.reading.audiences import GM, admits, narrowest, only
from campaign.texts.links import LINK_TARGETS
from characters.models import Character
from characters.models.characters import renamed
from missions.files.dossiers.folders import Folder
from missions.files.dossiers.spelling import identity
from rules.refusal import Refusal

if TYPE_CHECKING:
    from campaign.log.write import Draft


class Dossier(Revealable):
    """A person, an organisation, a place, a thing or a plain note."""

    class Sort(models.TextChoices):
        PERSON = "person"
        ORGANISATION = "organisation"
        PLACE = "place"
        THING = "thing"
        NOTE = "note"

    type_name = "dossier"
    searched = ("name", "text", "gm_notes")
    titled_by = "name"
    removable = True
    removed_as = "shredded"
    listed_at = "dossiers"
    removal_told = "is taken off file"
    creation_discloses = True
    hidden_by = ("archived", "audience")
    kinds = {
        "name": Words("Name", required=True),
        "sort": OneOf("Sort", tuple(Sort.choices)),
        "folder": Folder("Folder"),
        "text": Markdown("Dossier"),
        "gm_notes": Markdown("GM’s part", gm_only=True),
    }

    sort = models.CharField(max_length=20, choices=Sort)
    name = models.CharField(max_length=limits.NAME)
    folder = models.CharField(max_length=limits.FOLDER, blank=True)
    text = models.TextField(blank=True)  # Markdown, with [[links]]
    # Copied from the text whenever it changes, so that a list need not read every text.
    aliases = models.JSONField(default=list)
    tags = models.JSONField(default=list)
    gm_notes = models.TextField(blank=True)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("dossier", args=[self.campaign.key, self.key])

    @property
    def subject(self) -> str:
        return self.name

    @property
    def version_name(self) -> str:
        return LINK_TARGETS

    def audience_of(self, field: str = "") -> str:
        if field == "character":
            return narrowest(self.audience, self.character.audience_of()) if self.character else GM
        if field in ("folder", "aliases", "tags"):
            return narrowest(self.audience, only(self.author))
        return GM if field == "gm_notes" else self.audience

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        sheet = self.character if admits(self.audience_of("character"), seat) else None
        return super().shown_to(seat) | {
            "author": self.author.name if self.author else "",
            "character": sheet.key if sheet and not sheet.archived else "",
        }

    def thumbnail_for(self, seat: Seat) -> str:
        return self.attachments.model.thumbnail_on(self, seat)

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.pk

    def disclosed_by(self, change: Change) -> bool:
        """Filing a cast in secret is part of "Run it", whose undoing must look the same without."""
        return super().disclosed_by(change) and not (
            change.path == "archived" and change.audience == GM
        )

    def after_edit(self, draft: "Draft", path: str, before: Any, after: Any) -> None:
        if path in ("name", "folder"):
            self.check_name("value")
        if path == "name":
            renamed.send(Dossier, draft=draft, record=self, before=before)
        if self.markdown_at(path):
            self.attachments.model.hold_back(draft, self)

    def check_name(self, field: str) -> None:
        check_names([self], field)


def check_names(dossiers: Iterable[Dossier], field: str = "") -> None:
    """Refuses a name only if its author has used it, or the refusal could betray a secret."""
    used: Counter[object] = Counter()
    for each in dossiers:
        if not used:
            on_file = Dossier.objects.filter(campaign_id=each.campaign_id, archived=False)
            rows = on_file.order_by().values_list("author", "folder", "name")
            used.update((author, identity(folder, name)) for author, folder, name in rows)
        if used[each.author_id, identity(each.folder, each.name)] > 1:
            where = f" in {each.folder}" if each.folder else ""
            raise Refusal(f"There is already a dossier called {each.name}{where}.", field)


class Tie(Record):
    """`source` works for, owes or betrayed `target`. Only those who know both can know of it."""

    type_name = "tie"
    seen_through = ("source", "target")
    removable = True
    creation_discloses = True
    hidden_by = ("audience",)
    known_through = ("source", "target")

    source = models.ForeignKey(Dossier, models.CASCADE, related_name="ties_out")
    target = models.ForeignKey(Dossier, models.CASCADE, related_name="ties_in")
    label = models.CharField(max_length=limits.NAME)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player

    def get_absolute_url(self) -> str:
        return reverse("dossier", args=[self.campaign.key, self.source.key])

    def found_as(self, seat: Seat) -> str:
        return self.sentence

    @property
    def subject(self) -> str:
        return self.source.name

    @property
    def sentence(self) -> str:
        return f"{self.source} {self.label} {self.target}"

    def audience_of(self, field: str = "") -> str:
        return narrowest(self.audience, self.source.audience, self.target.audience)

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        known = Dossier.objects.known_to(player)
        return super().visibility(player) & models.Q(source__in=known, target__in=known)

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        author = self.author.name if self.author and seat.is_gm else ""
        shown = {"sentence": self.sentence, "kept": self.kept_by(seat), "author": author}
        return super().shown_to(seat) | shown

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.pk

    def tell_presence(self) -> str:
        return f"is no longer tied to {self.target} ({self.label})" if self.archived else ""
