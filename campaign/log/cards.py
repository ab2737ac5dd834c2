"""An entry as one seat may see it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet

from campaign.calendar.dates import in_words
from campaign.log.events import is_bookkeeping
from campaign.log.openings import is_long, opening_of
from campaign.log.unseen import as_read_by
from campaign.log.write import LINE
from campaign.models import Change, Entry, Seat
from campaign.models.log import is_label
from campaign.models.seats import NAMELESS_GM
from campaign.reading.audiences import GM, TABLE, admits
from campaign.reading.cache import cached
from campaign.texts import markdown
from campaign.texts.links import LINK_TARGETS
from campaign.texts.renderer import Renderer
from campaign.texts.sources import Text, for_the_table
from rules.working import Line

PAGE = 30
OPEN_CHANGES = 2  # any more are folded away
CHANGING = ("headline", "ruling", "undone", "audience")  # the rest of an entry stays as written
_changing = attrgetter(*CHANGING)


@dataclass(frozen=True)
class Shown:
    """A line or a change. `gm_only` marks what a GM sees on a card that players also see."""

    line: Line
    gm_only: bool
    html: str = ""  # of a line in Markdown, whose own text is then the plain words
    rest_in: str = ""  # the key of its entry, if it is so long that a list shows only its opening

    @property
    def opening(self) -> str:
        return opening_of(self.line.text)


class Story(NamedTuple):
    """What a card tells, without its buttons. It is equal for seats that are told the same."""

    subject: str
    deed: str
    labelled: bool
    mark: str
    result: Line | None
    verdict: str
    ruling: str
    undone: bool
    working: tuple[Shown, ...]
    words: tuple[Shown, ...]
    reason: str
    by: str
    opens: str


@dataclass(frozen=True)
class Card:
    version: Hashable
    key: str
    involves: str
    stamp: int
    at: datetime
    story_date: str
    subject: str
    headline: str
    by: str
    reason: str
    result: Line | None  # how it came out, as far as this seat may know
    lines: list[Shown]
    changes: list[Shown]
    verdict: str
    ruling: str
    mark: str  # "GM only", "Private" or nothing
    is_roll: bool
    cancelled: bool
    reverses: bool
    bookkeeping: bool
    undone: bool
    undoable: bool
    offers: list[tuple[int, str]]  # the place of each in the entry, and its label
    player_offer: tuple[int, str] | None  # the one that gets the big button
    actor: str  # the key of the character who rolled, if this seat keeps them
    again: bool
    opens: str  # the route of the page that it tells of, if any

    @property
    def deed(self) -> str:
        """What follows the subject's name. A ruling outdates the result."""
        return self.result.lead if self.result and not self.ruling else self.headline

    @property
    def labelled(self) -> bool:
        return is_label(self.subject, self.deed)

    @property
    def working(self) -> tuple[Shown, ...]:
        """What folds away, so that an entry takes a line or two."""
        if self.is_roll or self.cancelled or self.result:
            lines = [each for each in self.lines if each.line.role in ("", "unseen")]
            if self.is_roll and self.deed != self.headline:  # it names the weapon, or the rating
                lines.insert(0, Shown(Line(f"{self.subject} {self.headline}."), gm_only=False))
            return (*lines, *self.changes)
        names = [each for each in self.lines if each.line.role == "unseen"]
        folded = self.reverses or len(self.changes) > OPEN_CHANGES
        return (*names, *(self.changes if folded else ()))

    @property
    def words(self) -> tuple[Shown, ...]:
        """What stays in view."""
        working = self.working
        return tuple(each for each in (*self.lines, *self.changes) if each not in working)

    @property
    def story(self) -> Story:
        return Story._make(getattr(self, name) for name in Story._fields)


def entries() -> QuerySet[Entry]:
    changes = Prefetch("changes", told_changes())
    return Entry.objects.select_related("seat").prefetch_related(changes)


def told_changes() -> QuerySet[Change]:
    return Change.objects.filter(idle=False).only("entry", "text", "audience")


def log_of(seat: Seat) -> QuerySet[Entry]:
    """What this seat may see of the log, newest first."""
    visible = Entry.objects.visible_to(seat).filter(quiet=False).order_by("-stamp")
    return visible.select_related("seat").prefetch_related(Prefetch("changes", told_changes()))


def card(entry: Entry, seat: Seat) -> Card:
    """The seat must be in the entry's audience."""
    version = version_of(entry, seat)
    return cached(version, lambda: _card(as_read_by(entry, seat), seat, version))


def whole_card(entry: Entry, seat: Seat) -> Card:
    """With no long line cut short, for the entry's own dialog."""
    return _card(as_read_by(entry, seat), seat, (version_of(entry, seat), "whole"), whole=True)


def version_of(entry: Any, seat: Seat) -> Hashable:
    """`entry` needs only its key and the `CHANGING` fields. A card also has names and links."""
    campaign = seat.campaign
    others = map(campaign.versions.get, ("seat", LINK_TARGETS))
    return (campaign.key, entry.key, *_changing(entry), *others, seat.viewer)


def _goes_without_saying(entry: Entry, seat: Seat) -> bool:
    """Players are not told their own name. GMs share their cards, so only a co-GM is named."""
    if seat.is_gm and entry.seat:
        owner = seat.campaign.owner_id
        if owner is None:  # as in a demo
            return entry.seat.is_gm and entry.seat.name == NAMELESS_GM
        return entry.seat.is_gm and entry.seat.user_id == owner
    return entry.seat_id == seat.pk


def _card(entry: Entry, seat: Seat, version: Hashable, *, whole: bool = False) -> Card:
    sees_result = admits(entry.audience_of("verdict"), seat)
    keeps = admits(entry.keepers, seat) and not entry.undone
    offers = [
        (place, offer)
        for place, offer in enumerate(entry.working["offers"])
        if keeps and sees_result and not entry.ruling and (seat.is_gm or not offer["gm_only"])
    ]
    author = entry.seat.name if entry.seat else ""
    # Who did it is worth a line only where someone changed a record by hand.
    routine = entry.sort == Entry.Sort.ROLL or author == entry.subject
    routine = routine or bool(entry.actor) or not entry.subjects
    return Card(
        version=version,
        key=entry.key,
        involves=entry.involves,
        stamp=entry.stamp,
        at=entry.at,
        story_date=in_words(entry.story_day),
        subject=entry.subject,
        headline=entry.headline,
        by="" if routine or _goes_without_saying(entry, seat) else author,
        reason=entry.reason,
        result=_result(entry, seat),
        lines=shown_lines(entry.working["lines"], entry.audience, seat, entry, whole=whole),
        changes=[
            Shown(Line(change.text), change.audience == GM != entry.audience)
            for change in entry.told
            if change.text not in ("", entry.headline) and admits(change.audience, seat)
        ],
        verdict=entry.verdict if sees_result else "",
        ruling=entry.ruling if sees_result else "",
        mark={TABLE: "", GM: "GM only"}.get(entry.audience, "Private"),
        is_roll=entry.sort == Entry.Sort.ROLL,
        cancelled=entry.event.endswith(".cancelled") and bool(entry.actor),
        reverses=entry.reverses,
        bookkeeping=is_bookkeeping(entry.event, entry.audience),
        undone=entry.undone,
        undoable=entry.undoable_by(seat),
        offers=[(place, offer["label"]) for place, offer in offers],
        player_offer=next(((p, o["label"]) for p, o in offers if not o["gm_only"]), None),
        actor=entry.actor if keeps else "",
        again=keeps and entry.working["again"] is not None,
        opens=entry.working.get("opens", ""),
    )


def shown_lines(
    stored: Iterable[dict[str, Any]],
    audience: str,
    seat: Seat,
    entry: Entry | None = None,
    *,
    whole: bool = True,
) -> list[Shown]:
    lines = (
        _shown(
            LINE.validate_python(each["line"]),
            each["audience"] == GM != audience,
            seat,
            entry,
            whole,
        )
        for each in stored
        if admits(each["audience"], seat) and each["line"].get("role") != "result"
    )
    return list(filter(None, lines))


def _result(entry: Entry, seat: Seat) -> Line | None:
    for each in reversed(entry.working["lines"]):
        if each["line"].get("role") == "result" and admits(each["audience"], seat):
            return LINE.validate_python(each["line"])
    return None


def _shown(line: Line, gm_only: bool, seat: Seat, entry: Entry | None, whole: bool) -> Shown | None:
    """Only the GM and its author get the hidden parts of a line in Markdown."""
    rest_in = entry.key if entry and not whole else ""
    if line.role != "markdown":
        return Shown(line, gm_only, rest_in=rest_in if is_long(line.text) else "")
    kept = seat.is_gm or (entry is not None and entry.seat_id == seat.pk)
    text = Text.source(line.text) if kept else Text.cut_from(line.text)
    if not text:
        return None
    text.key = entry.key if entry else ""
    words = markdown.plain(for_the_table(text), inline=True)
    if rest_in and is_long(text):
        return Shown(replace(line, text=words), gm_only, rest_in=rest_in)
    return Shown(replace(line, text=words), gm_only, Renderer(seat).line(text))
