"""What all of a campaign's records share. Being one gives a model undo, history and audiences."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar
from urllib.parse import quote, unquote

from django.db import models
from django.urls import reverse

from campaign.keys import KEY_LENGTH, moment, new_key
from campaign.log.values.kinds import Kind, Markdown
from campaign.models.campaigns import Campaign
from campaign.models.projections import project
from campaign.models.seats import Seat, players_of
from campaign.reading.audiences import GM, admits, admitting, narrowest, only
from campaign.texts.hidden import Passage, passages_in
from campaign.texts.sources import Text

if TYPE_CHECKING:
    from campaign.log.replay import Replayed
    from campaign.log.write import Draft
    from campaign.models.log import Change

R = TypeVar("R", bound="Record")
RECORD_TYPES: dict[str, type["Record"]] = {}  # each subclass that has a `type_name`
_WHO_KNOWS = ("audience", "cleared")  # no view has these, as they say who else knows


def join_path(*parts: str) -> str:
    """A path is a field's name, then any keys within its JSON: "ratings/skills/Guns"."""
    return "/".join(quote(part, safe=" :") for part in parts)


def split_path(path: str) -> list[str]:
    return [unquote(part) for part in path.split("/")]


class Records(models.Manager[R]):
    def visible_to(self, seat: Seat) -> models.QuerySet[R]:
        """Those in the seat's campaign that it may know of. Some of their fields may be secret."""
        present = self.filter(campaign_id=seat.campaign_id, archived=False)
        return present if seat.is_gm else present.filter(self.model.visibility(seat))

    def known_to(self, seat: Seat) -> models.QuerySet[R]:
        """For one type's `visibility` to build on another's. It takes in the archived too."""
        return self.filter(self.model.visibility(seat), campaign_id=seat.campaign_id)


class Record(models.Model):
    """Changed only through `campaign.log.write`, and read by pages only through `view`."""

    type_name: ClassVar[str]  # stored in the log, so it never changes
    always_secret: ClassVar[bool] = False  # only a GM ever sees one, whatever its column says
    removable: ClassVar[bool] = False  # whoever keeps it may archive it by hand
    removed_as: ClassVar[str] = "removed"  # "This report was withdrawn"
    removal_told: ClassVar[str] = ""  # the log's words for its being archived, if any
    creation_discloses: ClassVar[bool] = False  # making one lets players in on something
    slips_disclose: ClassVar[bool] = True  # so does a slip about one
    hidden_by: ClassVar[tuple[str, ...]] = ()  # the fields by which it is withdrawn from players
    known_through: ClassVar[tuple[str, ...]] = ()  # links to records that take it along if they are
    delivers: ClassVar[str] = ""  # its link to the record that it puts in players' hands
    kinds: ClassVar[dict[str, Kind]] = {}  # by path, the values that may be set by hand
    listed_at: ClassVar[str] = "home"  # the route to go to once its own page has gone
    opens_in_dialog: ClassVar[bool] = False  # a slip opens it over the page
    searched: ClassVar[tuple[str, ...]] = ()  # the texts that search looks in
    titled_by: ClassVar[str] = ""  # a column that is `found_as`, so search need not load thousands
    seen_through: ClassVar[tuple[str, ...]] = ()  # what to prefetch for `view` on many
    spent: ClassVar[tuple[str, ...]] = ()  # counters that pay for things, so undo may leave a debt
    maximums: ClassVar[dict[str, str]] = {}  # for a counter, the field that says how much it holds
    capped: ClassVar[tuple[str, ...]] = ()  # counters that `read` cuts to a maximum from the rules
    cumulative: ClassVar[tuple[str, ...]] = ()  # fields whose every version builds on the last
    replayed_whole: ClassVar[tuple[str, ...]] = ()  # counters whose replay does not stop at a set

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    stamp = models.BigIntegerField(default=0)
    audience = models.TextField(default=GM)
    archived = models.BooleanField(default=False)

    objects: ClassVar[Records[Self]] = Records()

    class Meta:
        abstract = True
        ordering = ["stamp"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="%(class)s_key")]

    def __str__(self) -> str:
        return self.subject

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "type_name" in vars(cls):
            RECORD_TYPES[cls.type_name] = cls

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    # What a record type says about itself

    @property
    def subject(self) -> str:
        """Whom the log names when this changes: an item's carrier, say."""
        raise NotImplementedError

    @property
    def subject_key(self) -> str:
        """The key of the character or other record that `subject` names."""
        return self.key

    @property
    def quiet_edits(self) -> bool:
        """Whether edits by hand stay out of the log, as a half-made character's do."""
        return False

    def audience_of(self, field: str = "") -> str:
        """Who may see a field now; with no field, who may know of the record."""
        return GM if self.always_secret else self.audience

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        """`audience_of()`, as a query for one player. Override both or neither."""
        return models.Q(pk__in=[]) if cls.always_secret else admitting(player)

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        """What `view` holds: each plain column, or None if it is a secret. Extend it for more."""
        shown: dict[str, Any] = {"at": self.at, "gm_only": self.audience_of() == GM}
        for column in self._meta.fields:
            if not (column.is_relation or column.primary_key or column.name in _WHO_KNOWS):
                visible = seat.is_gm or admits(self.audience_of(column.name), seat)
                shown[column.name] = value = getattr(self, column.name) if visible else None
                if value and isinstance(column, models.TextField) and self.markdown_at(column.name):
                    shown[column.name] = self.text_for(column.name, seat)
                if column.choices:
                    shown[f"{column.name}_label"] = dict(column.flatchoices).get(value, "")
        return shown

    def kind_of(self, path: str) -> Kind | None:
        """The value at a path, if it is one that people see and may set by hand."""
        return self.kinds.get(path)

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm

    def readers_of(self, field: str) -> str:
        """To whom a text's secret passages can be revealed."""
        return GM

    def clearances(self) -> dict[str, str]:
        """The audience of each secret passage that has been revealed. See `Revealable`."""
        return {}

    def awarded_at(self, path: str) -> bool:
        """Whether only a GM raises this counter. A player who tries is asking for it."""
        return False

    def after_edit(self, draft: "Draft", path: str, before: Any, after: Any) -> None:
        """Make the changes that follow from one, in the same entry. Undo does not call it."""

    def after_replay(self, draft: "Draft", path: str, replayed: "Replayed") -> None:
        """Called once an undo has put a value back, for whatever follows from its history."""

    @property
    def version_name(self) -> str:
        """Set it for a cache that must outlive changes to other records of the same model.

        It has a space in it, which tells it from the name of a model.
        """
        return ""

    def tell_presence(self) -> str:
        """The log's words for its having just been created, archived or restored, if any."""
        return self.removal_told if self.archived else ""

    def replayed_with(self, path: str) -> list[Self]:
        """Other records whose value at this path moves with this one's.

        For a counter, that is a track that shares its boxes. For "archived", it is the records
        that take its place, of which at most one is present at a time.
        """
        return []

    def disclosed_by(self, change: "Change") -> bool:
        """Whether the change let players in on it. If so, its undoing is kept from them too."""
        if change.verb == change.Verb.CREATE:
            return self.creation_discloses
        return change.path == "audience" and narrowest(change.before, change.after) != change.after

    def recalled_by(self) -> str:
        """Who may still read the entries about it. A removal hides nothing from those told."""
        return self.audience_of("archived" if self.archived else "")

    def undoable_at(self, path: str, seat: Seat) -> bool:
        """Whether a player may put a value back: only if they could change it by hand."""
        if self.kind_of(path):
            return self.editable_by(seat, path)
        return path != "audience" and self.kept_by(seat) and admits(self.audience_of(), seat)

    def found_as(self, seat: Seat) -> str:
        """The title of a search hit or a slip, for a seat that may know of the record."""
        return self.subject

    def found_at(self, field: str) -> str:
        """The address to which a hit in a field leads, or with no field a slip. It may be blank."""
        return self.get_absolute_url()

    def thumbnail_for(self, seat: Seat) -> str:
        """The address of a picture for its slip, if the seat may see one."""
        if not (picture := getattr(self.view(seat), "picture", "")):
            return ""
        address = reverse("picture", args=[seat.campaign.key, self.type_name, self.key])
        return f"{address}?is={picture}"

    # What follows from that

    @property
    def at(self) -> datetime:
        return moment(self.stamp)

    def view(self, seat: Seat) -> Any:
        """The record as one seat may see it, in frozen data; or None if it may not know of it."""
        if not admits(self.audience_of(), seat):
            return None
        return project(self.type_name, self.shown_to(seat))

    def markdown_at(self, field: str) -> Markdown | None:
        return kind if isinstance(kind := self.kind_of(field), Markdown) else None

    def text_for(self, field: str, seat: Seat) -> Text:
        """A Markdown field, for a seat that may see it: the source, or else cut to its share."""
        kind, source = self.markdown_at(field), getattr(self, field)
        assert kind
        if seat.is_gm or (self.kept_by(seat) and not kind.gm_only):
            text = Text.source(source, bars=kind.bars)
        else:
            cleared = {key for key, to in self.clearances().items() if admits(to, seat)}
            text = Text.cut_from(source, cleared, bars=kind.bars)
        text.record_type, text.key, text.field = self.type_name, self.key, field
        if seat.is_gm:
            text.cleared = self.clearances()
        if seat.is_gm and "[!" in source:
            text.keepers = self.audience_of_changes(field, seat.campaign)
            text.readers = self.readers_of(field)
        return text

    def passages_of(self, field: str) -> dict[str, Passage]:
        kind = self.markdown_at(field)
        return passages_in(getattr(self, field), bars=kind.bars) if kind else {}

    def audience_of_changes(self, field: str, campaign: Campaign) -> str:
        """Who is told of an edit. For a text that is its keepers, as it may be to a hidden part."""
        audience = GM if field == "cleared" else self.audience_of(field)
        if audience == GM or not isinstance(self._meta.get_field(field), models.TextField):
            return audience
        if not self.markdown_at(field):
            return audience
        return narrowest(audience, only(*filter(self.kept_by, players_of(campaign))))

    def editable_by(self, seat: Seat, path: str) -> bool:
        kind = self.kind_of(path)
        if kind is None or not admits(self.audience_of(split_path(path)[0]), seat):
            return False
        return seat.is_gm or (self.kept_by(seat) and not kind.gm_only)

    def read(self, path: str) -> Any:
        """A value as the log stores it: another record or a seat by its key."""
        field, *keys = split_path(path)
        value = getattr(self, field)
        for key in keys:
            value = (value or {}).get(key)
        return value.key if isinstance(value, Record | Seat) else value

    def put(self, path: str, value: Any) -> None:
        field, *keys = split_path(path)
        if keys:
            holder = getattr(self, field)
            for key in keys[:-1]:
                holder = holder.setdefault(key, {})
            if value is None:
                holder.pop(keys[-1], None)
            else:
                holder[keys[-1]] = value
            return
        related: Any = self._meta.get_field(field).related_model
        if related and value is not None:
            value = related.objects.get(campaign_id=self.campaign_id, key=value)
        setattr(self, field, value)
