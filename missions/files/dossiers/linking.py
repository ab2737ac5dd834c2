"""Tying links to their dossiers as each write closes, so that names are free to change.

A link is tied to every dossier that its name has meant while its writer knew of it. What a secret
dossier does to that list therefore makes no difference to what any other reader gets from it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from django.db import models

from campaign import limits
from campaign.keys import new_key
from campaign.log.write import Write
from campaign.models import Change, Entry, Record
from campaign.texts.hidden import cut
from campaign.texts.markdown import links_in
from missions.files.dossiers.labels import labels_in
from missions.files.dossiers.names import Index, Match
from missions.files.dossiers.spelling import stem
from missions.models import Dossier, TextLink

MOST_TIES = 20  # of one link; any more namesakes are still found by name
NAMING = (
    "name",
    "folder",
    "audience",
    "archived",
)  # what may bring a dossier within a link's reach
TIES = ("present", "hidden", "writer", "written_in", "leads_to", "tied_by")
Targets = dict[str, bool]  # a text's links, each with whether it is only in a hidden part
Place = tuple[str, str]  # a record's key, and a field


def tie_links(write: Write, **signal: Any) -> None:
    linking = _Linking(write)
    if texts := dict(linking.texts()):
        linking.note_links(texts)
    linking.untie_undone()
    linking.follow_names()
    linking.save()


def copy_links(write: Write, copies: Mapping[str, str]) -> None:
    """Gives copies their originals' ties, so a link to someone since renamed still leads there.

    `copies` has the key of each new record, by the key of the one that it was copied from.
    """
    links = list(TextLink.objects.filter(campaign=write.campaign, holder__in=copies, present=True))
    for link in links:
        link.pk, link.key, link.holder = None, new_key(), copies[link.holder]
    if links:
        write.touch(TextLink.objects.bulk_create(links)[0])


def tie(link: TextLink, matches: list[Match], *, afresh: bool = False) -> list[str]:
    """Adds the matches that its writer knows of, and returns the keys of those that are new to it.

    One goes ahead of an older tie only if the link spells it better: Pena, ahead of Peña.
    """
    known = {each.listing.key: each for each in matches if each.listing.known_to(link.writer)}
    keys = link.leads_to.split()
    new = [key for key in known if key not in keys][:MOST_TIES]
    if afresh:
        keys = list(dict.fromkeys([*known, *keys]))
    else:
        for key in new:
            worse = (at for at, old in enumerate(keys) if _outspells(known[key], known.get(old)))
            keys.insert(next(worse, len(keys)), key)
    link.leads_to = " ".join(keys[:MOST_TIES])
    return [key for key in new if key in link.leads_to]


def _outspells(new: Match, old: Match | None) -> bool:
    return old is not None and new.spelling < old.spelling and new.whose <= old.whose


def targets_in(text: str) -> Targets:
    if "[" not in text:
        return {}
    found = [each for each in links_in(text) if len(each) <= limits.LINK and "\0" not in each]
    # Parsing is slow, and what is cut from most texts has no link in it.
    shared = cut(text)
    all_open = all(shared.count(sign) == text.count(sign) for sign in ("[[", "](", "]:", "]["))
    in_the_open = set(found if all_open else links_in(shared))
    return {each: each not in in_the_open for each in found}


def _lines_of(working: dict[str, Any]) -> list[str]:
    """An entry's lines that are Markdown."""
    lines = (each["line"] for each in working["lines"])
    return [line.get("text", "") for line in lines if line.get("role") == "markdown"]


class _Linking:
    def __init__(self, write: Write) -> None:
        self.write = write
        self.changes = [(draft.entry, each) for draft in write.drafts for each in draft.changes]
        self.changed: dict[str, TextLink] = {}  # by key, to be saved

    @property
    def links(self) -> models.QuerySet[TextLink]:
        return TextLink.objects.filter(campaign=self.write.campaign).select_related("writer")

    @cached_property
    def index(self) -> Index:
        return Index.of(Dossier.objects.filter(campaign=self.write.campaign, archived=False))

    def texts(self) -> Iterator[tuple[Place, Targets]]:
        """The links of each text that was written. A dossier is given its labels too."""
        made = {each.record_key for _, each in self.changes if each.verb == Change.Verb.CREATE}
        written: dict[Place, Record] = {}
        for touch in self.write.touches:
            if isinstance(record := touch.thing, Record):
                for field in _markdown_fields(record, "" if record.key in made else touch.path):
                    written[record.key, field] = record
        for (key, field), record in written.items():
            text = getattr(record, field)
            if isinstance(record, Dossier) and field == "text":
                _label(record, new=key in made)
            if (targets := targets_in(text)) or key not in made:
                yield (key, field), targets
        for draft in self.write.drafts:
            lines = _lines_of(draft.entry.working)
            if targets := dict(each for line in lines for each in targets_in(line).items()):
                yield (draft.entry.key, ""), targets

    def note_links(self, texts: dict[Place, Targets]) -> None:
        stored: dict[Place, dict[str, TextLink]] = defaultdict(dict)
        for link in self.links.filter(holder__in={key for key, _ in texts}):
            stored[link.holder, link.field][link.target] = link
        entries = {each.record_key: entry for entry, each in self.changes}
        for (key, field), targets in texts.items():
            before = stored[key, field]
            for target, hidden in targets.items():
                link = before.pop(target) if target in before else _unwritten(key, field, target)
                if link.hidden != hidden:
                    link.hidden, self.changed[link.key] = hidden, link
                if not link.present:
                    self._add(link, entries.get(key))
            for link in before.values():
                if link.present:
                    link.present, self.changed[link.key] = False, link

    def _add(self, link: TextLink, entry: Entry | None) -> None:
        """An undo brings a link back as it was. Typed again, it means what its name means now."""
        typed = not (link.pk and entry and entry.reverses)
        if typed:
            writer = self.write.player
            if writer != link.writer:
                link.writer, link.leads_to, link.tied_by = writer, "", {}
            link.written_in = entry.cause or entry.key if entry else ""
        link.campaign, link.present = self.write.campaign, True
        tie(link, self._matches(link), afresh=typed)
        self.changed[link.key] = link

    def untie_undone(self) -> None:
        undone = {
            each.record_key
            for _, each in self.changes
            if (each.record_type, each.path, each.after) == (Entry.type_name, "undone", True)
        }
        if not (undone and self._renamed()):
            return
        for stored in self.links.exclude(tied_by={}):
            link = self.changed.get(stored.key, stored)
            if untied := {key for key, entry in link.tied_by.items() if entry in undone}:
                link.leads_to = " ".join(key for key in link.leads_to.split() if key not in untied)
                link.tied_by = {key: by for key, by in link.tied_by.items() if key not in untied}
                self.changed[link.key] = link

    def follow_names(self) -> None:
        """Ties older links to the dossiers that have just come within their reach."""
        renamed = self._renamed()
        if not renamed:
            return
        dossiers = Dossier.objects.filter(campaign=self.write.campaign, archived=False)
        named = defaultdict(list)
        for key, name in dossiers.filter(key__in=renamed).values_list("key", "name"):
            named[stem(name)].append(key)
        causes = {entry.cause for entry, _ in renamed.values()} - {""}
        for stored in self.links.filter(stem__in=list(named), present=True):
            link = self.changed.get(stored.key, stored)
            before = link.leads_to
            matches = self._matches(link, among={*named[link.stem], *before.split()})
            # An import brings its notes in a few at a time, and their order must not matter.
            for key in tie(link, matches, afresh=link.written_in in causes):
                if key in renamed and renamed[key][1].path != "archived":
                    link.tied_by[key] = _undoable(renamed[key][0])
            if link.leads_to != before:
                self.changed[link.key] = link

    def _renamed(self) -> dict[str, tuple[Entry, Change]]:
        """By dossier, the first change to who may call it what."""
        return {
            each.record_key: (entry, each)
            for entry, each in reversed(self.changes)
            if each.record_type == Dossier.type_name and each.path in NAMING
        }

    def _matches(self, link: TextLink, among: Collection[str] = ()) -> list[Match]:
        return self.index.matches(link.target, link.writer, link.holder, among)

    def save(self) -> None:
        if links := list(self.changed.values()):
            stored, new = (
                [each for each in links if each.pk],
                [each for each in links if not each.pk],
            )
            # Far quicker than `bulk_update`, which writes a CASE for every column.
            TextLink.objects.bulk_create(
                stored, update_conflicts=True, unique_fields=["id"], update_fields=TIES
            )
            TextLink.objects.bulk_create(new)
            self.write.touch(links[0])


def _unwritten(holder: str, field: str, target: str) -> TextLink:
    return TextLink(holder=holder, field=field, target=target, stem=stem(target), present=False)


def _undoable(entry: Entry) -> str:
    """The key of the entry whose undoing takes this one back."""
    return entry.subject_key if entry.sort == Entry.Sort.REDO else entry.key


def _markdown_fields(record: Record, only: str) -> Collection[str]:
    texts = (each.name for each in record._meta.fields if isinstance(each, models.TextField))
    named = (each for each in texts if only in ("", each))
    return [each for each in named if record.markdown_at(each)]


def _label(dossier: Dossier, *, new: bool) -> None:
    dossier.aliases, dossier.tags = labels_in(dossier.text)
    if dossier.aliases or dossier.tags or not new:
        dossier.save(update_fields=["aliases", "tags"])
