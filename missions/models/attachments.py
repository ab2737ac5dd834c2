"""The pictures on a dossier, report, scene or mission, who has been shown them, and their pins."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Markdown, OneOf, Words
from campaign.models import Picture, Record, Seat
from campaign.models.projections import project
from campaign.models.seats import players_of
from campaign.reading.audiences import GM, TABLE, admits, narrowest, only, widest
from campaign.texts.hidden import cut
from campaign.texts.links import LINK_TARGETS
from campaign.texts.pictures.albums import embedded
from missions.models.dossiers import Dossier
from missions.models.missions import Mission
from missions.models.reports import Report
from missions.models.scenes import Scene

if TYPE_CHECKING:
    from campaign.log.write import Draft

Holder = Dossier | Report | Scene | Mission
HOLDERS = (Dossier, Report, Scene, Mission)  # each has a column named after its `type_name`
LISTED = (
    (True, "Whoever can read the text"),
    (False, "Nobody, until it is shown or put in the text"),
)


class Attachment(Record):
    """A picture on one holder. Who sees it is worked out, so `audience` is unused."""

    type_name = "attachment"
    creation_discloses = True
    listed_at = "handouts"
    removal_told = "is removed"
    hidden_by = ("archived", "listed")
    known_through = ("dossier", "report")
    kinds = {
        "caption": Words("Caption"),
        "listed": OneOf("Seen by", LISTED),
        "at_hand": OneOf("On the GM screen", ((True, "yes"), (False, "no")), gm_only=True),
    }

    dossier = models.ForeignKey(Dossier, models.CASCADE, null=True, related_name="attachments")
    report = models.ForeignKey(Report, models.CASCADE, null=True, related_name="attachments")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="attachments")
    mission = models.ForeignKey(Mission, models.CASCADE, null=True, related_name="attachments")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    # What a text embeds it by. A file's name can give a secret away, so readers get the caption.
    name = models.CharField(max_length=limits.PICTURE_NAME, blank=True)
    page = models.PositiveIntegerField(default=0)  # from 1; the pages of a PDF share its name
    caption = models.CharField(max_length=limits.NAME, blank=True)
    listed = models.BooleanField(default=False)  # shown under the text, unless that embeds it
    at_hand = models.BooleanField(default=False)  # on the GM screen
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player

    class Meta(Record.Meta):
        verbose_name = "picture"
        constraints = [
            *Record.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(dossier=None, report=None, scene=None, mission__isnull=False)
                | models.Q(dossier=None, report=None, scene__isnull=False, mission=None)
                | models.Q(dossier=None, report__isnull=False, scene=None, mission=None)
                | models.Q(dossier__isnull=False, report=None, scene=None, mission=None),
                name="one_holder",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("handout", args=[self.campaign.key, self.key])

    @property
    def holder(self) -> Holder:
        holder = self.dossier or self.report or self.scene or self.mission
        assert holder is not None
        return holder

    @property
    def holder_removed(self) -> bool:
        return self.holder.archived or bool(self.scene and self.scene.mission.archived)

    @property
    def quiet_edits(self) -> bool:
        """Work on a prepared mission stays out of the log, until the picture is in play."""
        return self.holder.quiet_edits and self.shown_audience == GM

    @property
    def subject_key(self) -> str:
        """A mission's page lists the quiet entries that name it."""
        return self.holder.subject_key if self.quiet_edits else self.key

    @property
    def subject(self) -> str:
        return self.paged(self.caption or self.name.rpartition("/")[2] or "A picture")

    @property
    def version_name(self) -> str:
        return LINK_TARGETS  # which every page that shows a text reads

    def paged(self, title: str) -> str:
        return f"{title}, page {self.page}" if self.page else title

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.pk

    def replayed_with(self, path: str) -> list[Self]:
        """In 0.1.0 a holder had one picture, with no name, and each new one took its place."""
        if path != "archived" or self.name or is_prepared(self.holder):
            return []
        same = type(self).objects.filter(dossier=self.dossier, report=self.report, name="")
        return list(same.exclude(pk=self.pk))

    @property
    def shown_audience(self) -> str:
        """The seats to whom it is a handout. Tidying a scene or a mission away leaves it theirs."""
        standing = [each.audience for each in self.showings.all() if not each.archived]
        withdrawn = self.holder.archived and not is_prepared(self.holder)
        return GM if withdrawn else widest(*standing)

    def seen_by(self, seat: Seat) -> bool:
        return admits(self.shown_audience, seat) or self in seen_on(self.holder, seat)

    def audience_of(self, field: str = "") -> str:
        """Its fields and their histories are its keepers'. Others get theirs from `view` alone."""
        if field:
            return GM if field == "at_hand" else only(self.author)
        if self.archived:  # its keeper may still undo that
            return narrowest(only(self.author), self.holder.audience_of())
        seeing = widest(self.shown_audience, audiences_on(self.holder).get(self.pk, GM))
        # Seats are listed even for the table, or a log card's mark would say whether all see it.
        return narrowest(seeing, only(*players_of(self.campaign)))

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        """Texts decide it, and no query can read Markdown."""
        holders: list[Holder] = []
        for model in (Dossier, Report, Mission):
            pictured = model.objects.visible_to(player).filter(attachments__archived=False)
            holders += pictured.distinct().prefetch_related("attachments", *model.seen_through)
        seen = [each.pk for holder in holders for each in seen_on(holder, player)]
        shown = models.Q(pk__in=Showing.objects.visible_to(player).values("attachment"))
        return models.Q(pk__in=seen) | (shown & ON_FILE)

    def view(self, seat: Seat) -> Any:
        on_holder = self in seen_on(self.holder, seat)
        seen = on_holder or admits(self.shown_audience, seat)
        return self.as_seen(seat, on_holder=on_holder) if seen else None

    def as_seen(self, seat: Seat, *, on_holder: bool) -> Any:
        """`view`, for a caller that has checked. Being shown it does not tell whose it is."""
        kept, picture = self.kept_by(seat), self.picture
        own_name = self.name.rpartition("/")[2] if kept else ""
        title = self.caption or own_name or (self.holder.subject if on_holder else "A picture")
        address = reverse("handout", args=[seat.campaign.key, self.key])
        # The query gives a picture that has been swapped a new address.
        images = {
            size: f"{address}{size}/?v={picture.key}" for size in ("small", "medium", "whole")
        }
        shown = {"key": self.key, "title": self.paged(title), "address": address, "kept": kept}
        shown |= {"width": picture.width, "height": picture.height, "caption": self.caption}
        return project(self.type_name, shown | images)

    def found_as(self, seat: Seat) -> str:
        return str(self.view(seat).title)

    def thumbnail_for(self, seat: Seat) -> str:
        return str(self.view(seat).small)

    @staticmethod
    def thumbnail_on(holder: Holder, seat: Seat) -> str:
        """The address of the first picture that a seat sees there, if any."""
        seen = seen_on(holder, seat)
        return seen[0].as_seen(seat, on_holder=True).small if seen else ""

    @staticmethod
    def hold_back(draft: "Draft", holder: Holder) -> None:
        """Unlists the writer's pictures in a text's hidden parts, so deleting one shows nothing."""
        own = list(holder.attachments.filter(archived=False, author=draft.write.player))
        if not any(each.listed for each in own):
            return
        sources, in_the_open = [], []
        for name, kind in holder.kinds.items():
            if isinstance(kind, Markdown) and (draft.write.by_gm or not kind.gm_only):
                sources.append(source := getattr(holder, name))
                in_the_open.append("" if kind.gm_only else cut(source, bars=kind.bars))
        for each in embedded(sources, own) - embedded(in_the_open, own):
            draft.untold().set(each, "listed", False)


ON_FILE = (
    models.Q(dossier__archived=False)
    | models.Q(report__archived=False)
    | models.Q(dossier=None, report=None)
)


class Showing(Record):
    """One time that the GM showed a picture. Its `audience` keeps it as a handout."""

    type_name = "showing"
    subject = ""
    creation_discloses = True
    hidden_by = ("archived",)
    delivers = "attachment"

    attachment = models.ForeignKey(Attachment, models.CASCADE, related_name="showings")


class Pin(Record):
    """A labelled spot on a picture. Only those who see the picture can know of it."""

    type_name = "pin"
    removable = True
    creation_discloses = True
    removal_told = "is unpinned"
    hidden_by = ("archived", "audience")
    known_through = ("attachment",)
    kinds = {"label": Words("Label", required=True)}

    attachment = models.ForeignKey(Attachment, models.CASCADE, related_name="pins")
    x = models.FloatField()  # per cent, from the left
    y = models.FloatField()  # per cent, from the top
    label = models.CharField(max_length=limits.NAME)
    link = models.ForeignKey(Dossier, models.SET_NULL, null=True, related_name="+")
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player

    @property
    def subject(self) -> str:
        return self.label

    @property
    def quiet_edits(self) -> bool:
        return self.attachment.quiet_edits

    @property
    def subject_key(self) -> str:
        return self.attachment.subject_key if self.quiet_edits else self.key

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.pk

    def audience_of(self, field: str = "") -> str:
        if field:
            return narrowest(only(self.author), self.audience_of()) if self.author else GM
        if self.audience == GM or self.attachment.archived:
            return GM
        return narrowest(self.audience, self.attachment.audience_of())

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        seen = Attachment.objects.visible_to(player)
        return super().visibility(player) & models.Q(attachment__in=seen)

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        """A link to a secret looks like no link."""
        link = self.link if self.link and not self.link.archived else None
        link = link if link and admits(link.audience_of(), seat) else None
        return {
            "key": self.key,
            "label": self.label,
            "x": self.x,
            "y": self.y,
            "link": link.key if link else "",
            "link_name": link.name if link else "",
            "author": self.author.name if self.author else "",
            "kept": self.kept_by(seat),
            "gm_only": self.audience == GM,
            "for_everyone": seat.is_gm and self.audience == TABLE,
        }


def is_prepared(holder: Holder) -> bool:
    """Its pictures are never listed: each is the GM's until it is shown, or put in a briefing."""
    return isinstance(holder, Scene | Mission)


def attached_to(holder: Holder) -> list[Attachment]:
    return [each for each in holder.attachments.all() if not each.archived]


def embedded_in(holder: Holder, attached: list[Attachment], reading: Any = None) -> set[Attachment]:
    """Those that its texts embed: anywhere or, given a seat's view of it, where that can read."""
    fields = [name for name, kind in holder.kinds.items() if isinstance(kind, Markdown)]
    return embedded((getattr(reading or holder, name) or "" for name in fields), attached)


def seen_on(holder: Holder, seat: Seat) -> list[Attachment]:
    """What a seat sees on a holder, in its text or under it. Oldest first."""
    return _seen(holder, attached_to(holder), seat)


def audiences_on(holder: Holder) -> dict[int, str]:
    """For each attachment's id, the seats that see it on its holder."""
    if holder.audience_of() == GM:
        return {}
    attached, seats = attached_to(holder), defaultdict(list)
    for player in holder.campaign.seats.players():
        for each in _seen(holder, attached, player):
            seats[each.pk].append(player)
    return {pk: only(*players) for pk, players in seats.items()}


def _seen(holder: Holder, attached: list[Attachment], seat: Seat) -> list[Attachment]:
    if seat.is_gm or not attached:
        return attached
    if holder.archived or (reading := holder.view(seat)) is None:
        return []
    readable = embedded_in(holder, list(_embeddable(holder, attached)), reading)
    placed = set(attached) if is_prepared(holder) else embedded_in(holder, attached)
    return [
        each
        for each in attached
        if each.kept_by(seat) or each in readable or (each.listed and each not in placed)
    ]


def _embeddable(holder: Holder, attached: list[Attachment]) -> Iterable[Attachment]:
    """A player who writes the text must not uncover the GM's picture by guessing its name."""
    writer = getattr(holder, "author_id", None)
    return (each for each in attached if each.listed or writer in (None, each.author_id))
