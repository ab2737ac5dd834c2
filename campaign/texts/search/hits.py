"""The index only proposes records. A hit is made from what its seat may see, and nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import TypeVar

from django.db.models import QuerySet
from django.urls import reverse

from campaign.log.cards import Card, card, log_of
from campaign.log.values.kinds import Words
from campaign.models import Entry, FoldedText, Record, Seat
from campaign.models.records import RECORD_TYPES
from campaign.texts.markdown import plain
from campaign.texts.search.snippets import Piece, snippet
from campaign.texts.sources import Text
from rules.words import fold

R = TypeVar("R", bound=Record)

FIRST_FEW = 5
PAGE = 30


@dataclass(frozen=True)
class Hit:
    title: list[Piece]
    snippet: list[Piece]
    address: str
    cursor: int  # to go on from here: a count of hits or, in the log, a stamp
    at: datetime | None = None
    undone: bool = False


@dataclass(frozen=True)
class Group:
    type_name: str
    heading: str
    hits: list[Hit]
    more: bool


def searched_types() -> dict[str, type[Record]]:
    """The searched record types, sorted by heading, with the log last."""
    types = (each for each in RECORD_TYPES.values() if each.searched)
    ordered = sorted(types, key=lambda each: (each is Entry, _heading(each)))
    return {each.type_name: each for each in ordered}


def search(seat: Seat, words: Sequence[str], within: str = "", after: int = 0) -> list[Group]:
    """The first few hits of each type or a page of one. A hit holds every one of the words."""
    groups, most = [], PAGE if within else FIRST_FEW
    for name, record_type in searched_types().items():
        if within not in ("", name):
            continue
        if record_type is Entry:
            found = _in_log(seat, words, after)
        else:
            found = _in_records(record_type, seat, words, after)
        if hits := list(islice(found, most + 1)):
            groups.append(Group(name, _heading(record_type), hits[:most], len(hits) > most))
    return groups


def _heading(record_type: type[Record]) -> str:
    plural = str(record_type._meta.verbose_name_plural)
    return "Log" if record_type is Entry else plural.capitalize()


def _proposed(records: QuerySet[R], seat: Seat, words: Sequence[str]) -> QuerySet[R]:
    rows = FoldedText.objects.visible_to(seat).filter(record_type=records.model.type_name)
    for word in words:
        records = records.filter(key__in=rows.filter(text__contains=word).values("record_key"))
    return records


def _held(words: Sequence[str], text: str) -> set[str]:
    folded = fold(text)
    return {word for word in words if word in folded}


def _as_read(record: Record, seat: Seat) -> dict[str, str]:
    view, texts = record.view(seat), {}
    for field in record.searched:
        text = getattr(view, field) or ""
        verbatim = isinstance(record.kind_of(field), Words) and not isinstance(text, Text)
        texts[field] = text if verbatim else plain(text)
    return texts


def _in_records(
    record_type: type[Record], seat: Seat, words: Sequence[str], after: int
) -> Iterator[Hit]:
    def best_first(seen: Record) -> tuple[int, str]:
        return -len(_held(words, seen.found_as(seat))), fold(seen.found_as(seat))

    proposed = _proposed(record_type.objects.visible_to(seat), seat, words).select_related()
    visible = proposed.prefetch_related(*record_type.seen_through)
    count = 0
    for seen in sorted(visible, key=best_first):
        texts = _as_read(seen, seat)
        held = {field: _held(words, text) for field, text in texts.items()}
        if set().union(*held.values()) != set(words):
            continue
        # The field to quote is the one that adds most to the title.
        title, in_title = seen.found_as(seat), _held(words, seen.found_as(seat))
        field = max(held, key=lambda each: (len(held[each] - in_title), len(held[each])))
        if address := seen.found_at(field):
            count += 1
            if count > after:
                quoted = "" if texts[field] in title else texts[field]
                yield Hit(snippet(title, words), snippet(quoted, words), address, count)


def _in_log(seat: Seat, words: Sequence[str], before: int) -> Iterator[Hit]:
    proposed = _proposed(log_of(seat), seat, words)
    log = reverse("log", args=[seat.campaign.key])
    while batch := list((proposed.filter(stamp__lt=before) if before else proposed)[: PAGE + 1]):
        for entry in batch:
            shown = card(entry, seat)
            title, story = f"{shown.subject} {shown.headline}", _story(shown)
            if _held(words, f"{title} {story}") == set(words):
                yield Hit(
                    snippet(title, words),
                    snippet(story, words),
                    f"{log}?before={shown.stamp + 1}",
                    shown.stamp,
                    shown.at,
                    shown.undone,
                )
        if len(batch) <= PAGE:
            return
        before = batch[-1].stamp


def _story(shown: Card) -> str:
    lines = (each.line for each in (*shown.lines, *shown.changes))
    told = [" ".join([line.lead, *(term.text for term in line.terms), line.text]) for line in lines]
    result = (
        [shown.result.lead, *(term.text for term in shown.result.terms)] if shown.result else []
    )
    parts = [*result, *told, shown.reason, shown.ruling or shown.verdict]
    return " · ".join(part.strip() for part in parts if part.strip())
