"""Putting pictures on a dossier, report, scene or mission, and showing them to players."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from campaign import limits
from campaign.log.write import Draft, Write
from campaign.models import Picture
from campaign.reading.audiences import GM, admits, only
from campaign.texts.pictures.albums import spelling
from campaign.texts.pictures.operations import store
from campaign.texts.pictures.preparing import Prepared
from campaign.texts.slips.operations import send_slips
from missions.models import Attachment, Mission, Pin, Showing
from missions.models.attachments import Holder, attached_to, is_prepared
from rules.refusal import Refusal
from rules.working import Line

_COPIED = ("picture_id", "name", "page", "caption", "listed", "at_hand")
_COPIED_OF_A_PIN = ("x", "y", "label", "link_id", "audience")


def attach(
    draft: Draft,
    holder: Holder,
    name: str,
    pictures: Sequence[Picture],
    *,
    listed: bool = True,
    **columns: Any,
) -> list[Attachment]:
    """`pictures` are the pages of one file. A name that is there keeps its pins and showings."""
    own = _own(draft.write, holder)
    earlier = {each.page: each for each in own if spelling(each.name) == spelling(name)}
    if len(own) - len(earlier) + len(pictures) > limits.PICTURES:
        raise Refusal(f"{name_of(holder)} can hold at most {limits.PICTURES} pictures.", "picture")
    columns.setdefault("at_hand", isinstance(holder, Mission))
    columns |= {holder.type_name: holder, "name": name, "author": draft.write.player}
    columns["listed"] = listed and not is_prepared(holder)
    attached = []
    for picture in pictures:
        if kept := earlier.pop(picture.page, None):
            draft.set(kept, "picture", picture.key)
        attached.append(
            kept or draft.create(Attachment(picture=picture, page=picture.page, **columns))
        )
    for gone in earlier.values():
        draft.untold().archive(gone)
    return attached


def attach_uploads(
    draft: Draft, holder: Holder, uploads: Sequence[Prepared], **columns: Any
) -> list[Attachment]:
    """None replaces another, since a phone calls every photo image.jpg."""
    files: list[list[Prepared]] = []
    for each in uploads:
        if each.page <= 1:
            files.append([])
        files[-1].append(each)
    attached = []
    for pages in files:
        pictures = [store(draft.write, each) for each in pages]
        name = _free_name(pages[0].name, _own(draft.write, holder))
        attached += attach(draft, holder, name, pictures, **columns)
    if attached:
        Attachment.hold_back(draft, holder)
    return attached


def add_pictures(
    write: Write, /, holder: Holder, picture: Sequence[Prepared], **columns: Any
) -> list[Attachment]:
    headline = "has a new picture" if len(picture) == 1 else f"has {len(picture)} new pictures"
    about, told = [holder.subject_key, holder.key], only(write.seat)
    draft = write.entry("picture.added", name_of(holder), headline, about=about, audience=told)
    draft.entry.quiet = holder.quiet_edits
    return attach_uploads(draft, holder, picture, **columns)


def amend(write: Write, attachment: Attachment, values: Mapping[str, Any]) -> None:
    draft = write.entry("picture.amended", attachment, "is amended", audience=only(write.seat))
    draft.entry.quiet = attachment.quiet_edits
    for field, value in values.items():
        draft.set(attachment, field, value)
    draft.discard_if_empty()


def show(write: Write, attachment: Attachment, to: str, *, every_page: bool = False) -> None:
    """It opens on their phones and stays in their Files. Its holder stays as secret as it was."""
    if to == GM:
        raise Refusal("Choose who sees it.", "to")
    pages = pages_with(attachment) if every_page else [attachment]
    title = attachment.caption or "A picture"
    # The entry lists seats even for the table, so that nobody can tell whether others got it.
    players = [each for each in write.campaign.seats.players() if admits(to, each)]
    about, told = [attachment.key], only(*players)
    draft = write.entry("picture.shown", title, "is shown", about=about, audience=told)
    for each in reversed(pages):  # handouts are listed newest first
        draft.create(Showing(attachment=each, audience=to))
    names = [each.name for each in players]
    whose = name_of(attachment.holder)
    draft.say(Line(f"{attachment}, of {whose}, to {', '.join(names) or 'nobody'}"), GM)
    send_slips(draft, attachment, "Handout", to=to, at_once=True)


def take_back(write: Write, attachment: Attachment) -> None:
    draft = write.entry("picture.taken_back", attachment, "is no longer a handout")
    for each in attachment.showings.filter(archived=False):
        draft.archive(each)
    draft.discard_if_empty()


def copy_pictures(draft: Draft, holder: Holder, copy: Holder) -> None:
    """The copies have the GM's pins, and have been shown to nobody."""
    originals = holder.attachments.filter(archived=False, author=None).prefetch_related("pins")
    for each in originals:
        columns = {name: getattr(each, name) for name in _COPIED}
        attachment = draft.create(Attachment(**columns, **{copy.type_name: copy}))
        for pin in each.pins.all():
            if not (pin.archived or pin.author_id):
                columns = {name: getattr(pin, name) for name in _COPIED_OF_A_PIN}
                draft.create(Pin(attachment=attachment, **columns))


def name_of(holder: Holder) -> str:
    return holder.name if isinstance(holder, Mission) else holder.subject


def pages_with(attachment: Attachment) -> list[Attachment]:
    """All the pages of its file."""
    file = (attachment.name, attachment.author_id)
    return [each for each in attached_to(attachment.holder) if (each.name, each.author_id) == file]


def _own(write: Write, holder: Holder) -> list[Attachment]:
    """Only the writer's own count towards a name or a limit, which could betray the others."""
    return list(holder.attachments.filter(archived=False, author=write.player))


def _free_name(wanted: str, others: list[Attachment]) -> str:
    path = PurePosixPath(" ".join(re.sub(r"[\[\]|#%\0]", " ", wanted).split()) or "picture")
    taken = {spelling(each.name) for each in others}
    names = (f"{path.stem} {n}{path.suffix}" if n > 1 else path.name for n in count(1))
    return next(name for name in names if spelling(name) not in taken)
